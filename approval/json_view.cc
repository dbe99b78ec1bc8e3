#include "approval/json_view.h"

#include <nlohmann/json.hpp>

#include "base/record_json.h"

namespace mailcell {
namespace {

std::string AsLine(const Json& json) { return DumpJsonForTerminal(json) + '\n'; }

Json ProposalJson(const Proposal& reply) {
  Json json{{"kind", "reply"}};
  if (!reply.id.empty()) {
    json["id"] = reply.id;
    json["state"] = Name(reply.state);
    json["revision"] = reply.revision;
    json["author"] = reply.author;
    json["approved_by"] = reply.approved_by;
  }
  json["from"] = reply.from;
  json["to"] = reply.to;
  json["subject"] = reply.subject;
  json["body"] = reply.body;
  return json;
}

void AddMessage(Json& json, const Message& message, const Report* report) {
  const Heading& heading = message.heading;
  json["subject"] = heading.subject;
  json["from"] = {{"name", heading.from_name}, {"address", heading.from_address}};
  json["reply_to"] = heading.reply_to;
  // mailcell checks neither SPF, DKIM nor DMARC.
  json["requester"] = {{"address", heading.requester}, {"verified", false}};
  json["message_id"] = heading.message_id;
  json["origin"] = Name(heading.origin);
  json["verdict"] = Name(message.verdict);
  json["error"] = message.problem.empty() ? Json() : Json(message.problem);
  if (report != nullptr) {
    Json found = ToJson(*report);
    for (const char* key :
         {"text", "new_text", "hidden_text", "unread", "attachments", "links", "findings"}) {
      json[key] = std::move(found[key]);
    }
    json["previews"] = Json::array();
    for (const PngPreview& preview : message.previews) {
      json["previews"].push_back({{"where", preview.where},
                                  {"page", preview.page},
                                  {"width", preview.width},
                                  {"height", preview.height}});
    }
  }
  json["triage"] = message.triage ? ToJson(*message.triage) : Json();
  json["proposals"] = Json::array();
  if (message.reply) json["proposals"].push_back(ProposalJson(*message.reply));
  json["cell"] = message.cell ? ToJson(*message.cell) : Json();
}

}  // namespace

std::string MessageJson(const Message& message) {
  const Envelope& envelope = message.envelope;
  Json json;
  json["id"] = message.id;
  json["state"] = Name(message.state);
  json["revision"] = message.revision;
  json["mailbox"] = message.mailbox;
  json["received_at"] = FormatTimestamp(message.received_at);
  json["size"] = message.size;
  json["envelope"] = {{"sender", envelope.sender},
                      {"recipients", message.recipients},
                      {"client_address", envelope.client_address},
                      {"helo", envelope.helo},
                      {"tls_version", envelope.tls_version},
                      {"authenticated_as", envelope.authenticated_as},
                      {"queue_id", envelope.queue_id}};
  AddMessage(json, message, message.report ? &*message.report : nullptr);
  return AsLine(json);
}

std::string ScanJson(std::string_view source, std::string_view item, const Message& message) {
  static const Report nothing_read;
  Json json{{"source", source}};
  if (!item.empty()) json["item"] = item;
  AddMessage(json, message, message.report ? &*message.report : &nothing_read);
  return AsLine(json);
}

std::string AuditJson(const AuditEntry& entry) {
  return AsLine({{"seq", entry.seq},
                 {"at", FormatTimestamp(entry.at)},
                 {"id", entry.message_id},
                 {"event", entry.event},
                 {"actor", entry.actor},
                 {"detail", entry.detail},
                 {"hash", entry.hash}});
}

std::string AuditHeadJson(const AuditHead& head) {
  return AsLine({{"entries", head.entries}, {"head", head.hash}});
}

}  // namespace mailcell
