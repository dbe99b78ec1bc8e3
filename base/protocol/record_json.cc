#include "base/protocol/record_json.h"

#include <cmath>

#include "base/protocol/json_lists.h"

namespace mailcell::inline protocol {
namespace {

constexpr std::size_t kNameBytes = 128;
constexpr std::size_t kLineBytes = 2048;
constexpr std::size_t kUrlBytes = 8192;
constexpr std::size_t kMaxFields = 32;
constexpr std::size_t kMaxFiles = 1000;
constexpr double kMaxMs = 1e12;

double Rounded(double value, double scale) { return std::round(value * scale) / scale; }

Json ToJson(const std::vector<Attachment>& attachments);
std::vector<Attachment> ReadAttachments(JsonReader& parent, std::string_view key);

Json ToJson(const Attachment& attachment) {
  Json json;
  json["filename"] = attachment.filename;
  json["type"] = attachment.type;
  json["size"] = attachment.size;
  json["sha256"] = attachment.sha256;
  json["status"] = Name(attachment.status);
  json["detail"] = attachment.detail;
  json["text"] = attachment.text;
  json["hidden_text"] = attachment.hidden_text;
  json["children"] = ToJson(attachment.children);
  return json;
}

Json ToJson(const std::vector<Attachment>& attachments) {
  Json list = Json::array();
  for (const Attachment& attachment : attachments) list.push_back(ToJson(attachment));
  return list;
}

Json ToJson(const Link& link) {
  Json json{{"url", link.url}, {"status", Name(link.status)}};
  if (!link.detail.empty()) json["detail"] = link.detail;
  if (link.download) json["download"] = ToJson(*link.download);
  return json;
}

Attachment ReadAttachment(JsonReader json) {
  return {.filename = json.String("filename", kLineBytes),
          .type = json.String("type", kNameBytes),
          .size = json.Count("size"),
          .sha256 = json.String("sha256", kNameBytes),
          .status = json.OneOf<ReadStatus>("status"),
          .detail = json.String("detail", kLineBytes),
          .text = json.String("text"),
          .hidden_text = json.String("hidden_text"),
          .children = ReadAttachments(json, "children")};
}

std::vector<Attachment> ReadAttachments(JsonReader& parent, std::string_view key) {
  std::vector<Attachment> attachments;
  for (const JsonReader& json : parent.Objects(key)) attachments.push_back(ReadAttachment(json));
  return attachments;
}

Link ReadLink(JsonReader json) {
  Link link{json.String("url", kUrlBytes), json.OneOf<LinkStatus>("status")};
  if (json.Has("detail")) link.detail = json.String("detail", kLineBytes);
  if (json.Has("download")) link.download = ReadAttachment(json.Object("download"));
  return link;
}

void Read(JsonReader json, Report& report) {
  report.subject = json.String("subject", kLineBytes);
  report.from_name = json.String("from_name", kLineBytes);
  report.from_address = json.String("from_address", kLineBytes);
  report.text = json.String("text");
  report.new_text = json.String("new_text");
  report.hidden_text = json.String("hidden_text");
  report.unread = json.String("unread", kLineBytes);
  report.attachments = ReadAttachments(json, "attachments");
  if (json.Has("bounced")) report.bounced = json.Strings("bounced", kMaxFields, kLineBytes);
  for (const JsonReader& link : json.Objects("links")) report.links.push_back(ReadLink(link));
  for (JsonReader& finding : json.Objects("findings")) {
    report.findings.push_back({.code = finding.String("code", kNameBytes),
                               .severity = finding.OneOf<Severity>("severity"),
                               .where = finding.String("where", kLineBytes),
                               .detail = finding.String("detail", kLineBytes)});
  }
}

void Read(JsonReader json, Triage& triage) {
  triage.category = json.String("category", kNameBytes);
  triage.confidence = json.Number("confidence", 0, 1);
  triage.unsure = json.Bool("unsure");
  triage.note = json.String("note", kLineBytes);
  triage.urgency = json.OneOf<Urgency>("urgency");
  triage.language = json.String("language", kNameBytes);
  triage.summary = json.String("summary", kLineBytes);
  triage.fields = json.StringMap("fields", kMaxFields, kLineBytes);
  triage.spam = json.Has("spam") ? json.Bool("spam") : triage.category == "spam" && !triage.unsure;
}

void Read(JsonReader json, TriageResult& result) {
  Read(json.Object("triage"), result.triage);
  result.draft = json.String("draft");
  result.cited = json.Strings("cited", kMaxFields, kNameBytes);
  result.without = json.StringMap("without", kMaxFields, kMaxDraftBytes);
  if (result.draft.size() > kMaxDraftBytes) json.Refuse("draft", "of a size that can be reviewed");
}

void Read(JsonReader json, TriageContext& context) {
  context.signature = json.String("signature");
  context.min_confidence = json.Number("min_confidence", 0, 1);
  context.wants_draft = json.Bool("wants_draft");
  context.category = json.String("category");
  context.has_library = json.Bool("has_library");
  context.one_resolution = json.Bool("one_resolution");
  ReadList(json, "lookups", context.lookups);
  for (JsonReader& rule : json.Objects("rules")) {
    context.rules.push_back({.action = rule.String("action"),
                             .categories = rule.Strings("categories"),
                             .lookup = rule.String("lookup"),
                             .when = rule.StringMap("when", kMaxFiles, kLineBytes),
                             .args = rule.StringMap("args", kMaxFiles, kLineBytes),
                             .resolution = rule.String("resolution")});
  }
}

void Read(JsonReader json, CellInfo& cell) {
  cell.id = json.String("id");
  cell.vmm = json.String("vmm");
  cell.accel = json.String("accel");
  cell.restore_ms = json.Number("restore_ms", 0, kMaxMs);
  cell.run_ms = json.Number("run_ms", 0, kMaxMs);
}

void Read(JsonReader json, Rules& rules) {
  rules.files = json.StringMap("files", kMaxFiles, std::string::npos);
}

void Read(JsonReader json, Limits& limits) {
  limits.message_bytes = json.Count("message_bytes");
  limits.parts = json.Count("parts");
  limits.depth = json.Count("depth");
  limits.expanded_bytes = json.Count("expanded_bytes");
  limits.pages = json.Count("pages");
  limits.text_bytes = json.Count("text_bytes");
  limits.file_time = Duration(json.Count("file_ms"));
  limits.total_time = Duration(json.Count("total_ms"));
  limits.ocr_pages = json.Count("ocr_pages");
  limits.previews = json.Count("previews");
}

}  // namespace

Json ToJson(const Report& report) {
  Json json;
  json["subject"] = report.subject;
  json["from_name"] = report.from_name;
  json["from_address"] = report.from_address;
  json["text"] = report.text;
  json["new_text"] = report.new_text;
  json["hidden_text"] = report.hidden_text;
  json["unread"] = report.unread;
  if (!report.bounced.empty()) json["bounced"] = report.bounced;
  json["attachments"] = ToJson(report.attachments);
  json["links"] = Json::array();
  for (const Link& link : report.links) json["links"].push_back(ToJson(link));
  json["findings"] = Json::array();
  for (const Finding& finding : report.findings) {
    json["findings"].push_back({{"code", finding.code},
                                {"severity", Name(finding.severity)},
                                {"where", finding.where},
                                {"detail", finding.detail}});
  }
  return json;
}

Json ToJson(const Triage& triage) {
  Json json;
  json["category"] = triage.category;
  json["confidence"] = Rounded(triage.confidence, 1000);
  json["unsure"] = triage.unsure;
  json["note"] = triage.note;
  json["urgency"] = Name(triage.urgency);
  json["language"] = triage.language;
  json["summary"] = triage.summary;
  json["fields"] = triage.fields;
  json["spam"] = triage.spam;
  return json;
}

Json ToJson(const TriageResult& result) {
  return {{"triage", ToJson(result.triage)},
          {"draft", result.draft},
          {"cited", result.cited},
          {"without", result.without}};
}

Json ToJson(const TriageContext& context) {
  Json rules = Json::array();
  for (const ProposalRule& rule : context.rules) {
    rules.push_back({{"action", rule.action},
                     {"categories", rule.categories},
                     {"lookup", rule.lookup},
                     {"when", rule.when},
                     {"args", rule.args},
                     {"resolution", rule.resolution}});
  }
  return {{"signature", context.signature},         {"min_confidence", context.min_confidence},
          {"wants_draft", context.wants_draft},     {"category", context.category},
          {"has_library", context.has_library},     {"one_resolution", context.one_resolution},
          {"lookups", ListToJson(context.lookups)}, {"rules", rules}};
}

Json ToJson(const CellInfo& cell) {
  return {{"id", cell.id},
          {"vmm", cell.vmm},
          {"accel", cell.accel},
          {"restore_ms", Rounded(cell.restore_ms, 10)},
          {"run_ms", Rounded(cell.run_ms, 10)}};
}

Json ToJson(const Limits& limits) {
  return {{"message_bytes", limits.message_bytes},
          {"parts", limits.parts},
          {"depth", limits.depth},
          {"expanded_bytes", limits.expanded_bytes},
          {"pages", limits.pages},
          {"text_bytes", limits.text_bytes},
          {"file_ms", limits.file_time.count()},
          {"total_ms", limits.total_time.count()},
          {"ocr_pages", limits.ocr_pages},
          {"previews", limits.previews}};
}

Json ToJson(const Rules& rules) { return {{"files", rules.files}}; }

template <typename Record>
std::string EncodeRecord(const Record& record) {
  return DumpJson(ToJson(record));
}

template <typename Record>
Result<Record> DecodeRecord(std::string_view json) {
  ASSIGN_OR_RETURN(const Json parsed, ParseJson(json));
  Status status;
  Record record;
  Read(JsonReader(parsed, status), record);
  RETURN_IF_ERROR(status);
  return record;
}

#define MAILCELL_RECORD(Record)                     \
  template std::string EncodeRecord(const Record&); \
  template Result<Record> DecodeRecord(std::string_view)
MAILCELL_RECORD(Report);
MAILCELL_RECORD(Triage);
MAILCELL_RECORD(TriageResult);
MAILCELL_RECORD(TriageContext);
MAILCELL_RECORD(CellInfo);
MAILCELL_RECORD(Limits);
MAILCELL_RECORD(Rules);
MAILCELL_RECORD(Call);
MAILCELL_RECORD(Evidence);

}  // namespace mailcell::inline protocol
