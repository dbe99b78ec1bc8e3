#include "approval/json_view.h"

#include <nlohmann/json.hpp>

#include "base/event.h"
#include "base/record_json.h"

namespace mailcell {
namespace {

std::string AsLine(const Json& json) { return DumpJsonForTerminal(json) + '\n'; }

Json ProposalJson(const Proposal& proposal, const Message& message) {
  Json json{{"kind", proposal.action ? "action" : "reply"}};
  if (!proposal.id.empty()) {
    json["id"] = proposal.id;
    json["state"] = Name(proposal.state);
    json["revision"] = proposal.revision;
    json["approved_by"] = proposal.approved_by();
    json["outcome"] = proposal.outcome;
  }
  json["author"] = proposal.author;
  if (proposal.action) {
    json.update(ToJson(proposal.action->call));
    return json;
  }
  json["from"] = proposal.from;
  json["to"] = proposal.to;
  json["subject"] = proposal.subject;
  json["body"] = proposal.body;
  if (!proposal.id.empty()) {
    json["depends_on"] = Json::array();
    for (const Proposal& action : message.actions) json["depends_on"].push_back(action.id);
  }
  return json;
}

void AddMessage(Json& json, const Message& message, const Report* report) {
  const Heading& heading = message.heading;
  json["subject"] = heading.subject;
  json["from"] = {{"name", heading.from_name}, {"address", heading.from_address}};
  json["reply_to"] = heading.reply_to;

  json["requester"] = {{"address", heading.requester}, {"verified", heading.verified}};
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
    json["evidence"] = ToJson(message.evidence);
    json["previews"] = Json::array();
    for (const PngPreview& preview : message.previews) {
      json["previews"].push_back({{"where", preview.where},
                                  {"page", preview.page},
                                  {"width", preview.width},
                                  {"height", preview.height}});
    }
  }
  json["triage"] = message.triage ? ToJson(*message.triage) : Json();
  if (message.triage) json["triage"]["by"] = message.triaged_by;
  json["proposals"] = Json::array();
  if (message.reply) json["proposals"].push_back(ProposalJson(*message.reply, message));
  for (const Proposal& action : message.actions)
    json["proposals"].push_back(ProposalJson(action, message));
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
                 {"witness", Name(entry.actor == kCellActor ? Witness::kCell : Witness::kHost)},
                 {"detail", entry.detail},
                 {"hash", entry.hash}});
}

std::string AuditHeadJson(const AuditHead& head) {
  return AsLine({{"entries", head.entries}, {"head", head.hash}});
}

}  // namespace mailcell
