// What the host's other peers send. The first byte chooses: W a browser, I an IMAP server, M a
// language model's server, L a look-up's server or command.
#include <algorithm>

#include "approval/web/request.h"
#include "base/host/imap_answer.h"
#include "base/text.h"
#include "storage/lookup/json_rows.h"
#include "tests/fuzz/target.h"
#include "triage/llm/provider.h"

namespace mailcell::fuzz {
namespace {

constexpr const char* kModelKey = "sk-0123456789";

// Lines of cookies and of the content type, and then the body.
bool CheckBrowser(std::string_view input) {
  approval::web::Request request;
  request.headers["cookie"] = TakeLine(input);
  request.headers["content-type"] = TakeLine(input);
  request.body = input;
  const std::string session = request.Cookie("session");
  REQUIRE(!Contains(session, ";") && Contains(request.Header("cookie"), session));

  const Result<approval::web::Form> form = approval::web::Form::FromBody(request);
  if (!form.ok()) return false;
  REQUIRE(IsUtf8(form->Text("body")));
  for (const approval::web::Form::Field& file : form->All("file")) {
    REQUIRE(file.value.size() + file.filename.size() <= input.size());
  }
  // It goes into a Location field.
  const std::string url = form->Url("/");
  REQUIRE(IsAscii(url) && IsText(url) && url.find_first_of(" \"<#") == std::string::npos);
  const approval::web::Form again = approval::web::Form::FromQuery(url == "/" ? "" : url.substr(2));
  REQUIRE(again.Url("/") == url);
  const std::string query = approval::web::Form().With("body", input).Url("");
  if (!input.empty())
    REQUIRE(approval::web::Form::FromQuery(query.substr(1)).All("body").at(0).value == input);
  return true;
}

Result<host::ImapAnswer> ImapAnswerIn(std::string_view input, std::size_t packet_bytes) {
  std::string unread;
  return host::ImapAnswer::Take(unread, [&]() -> Status {
    if (input.empty()) return Fail(Code::kFailed, "hung up");
    unread += input.substr(0, packet_bytes);
    input.remove_prefix(std::min(input.size(), packet_bytes));
    return {};
  });
}

bool CheckImapServer(std::string_view input) {
  // How the bytes were cut into packets makes no difference.
  const Result<host::ImapAnswer> whole = ImapAnswerIn(input, input.size());
  const Result<host::ImapAnswer> dripped = ImapAnswerIn(input, 3);
  REQUIRE(whole.ok() == dripped.ok());
  if (!whole.ok()) return false;
  REQUIRE(whole->verdict == dripped->verdict && whole->lines == dripped->lines);
  REQUIRE(whole->literal == dripped->literal && Contains(input, whole->literal));
  if (const Status status = whole->status(); !status.ok()) REQUIRE(IsUtf8(status.error().message));
  // UIDs have 32 bits, and the session counts on from them.
  const auto is_uid = [](std::int64_t uid) { return uid >= 0 && uid <= UINT32_MAX; };
  const std::vector<std::int64_t> found = whole->Found();
  REQUIRE(std::ranges::is_sorted(found) && std::ranges::all_of(found, is_uid));
  REQUIRE(is_uid(whole->NumberOf("UIDNEXT")));
  return true;
}

// Lines of the status and of Retry-After, and then the body.
bool CheckModelServer(std::string_view input) {
  host::HttpResponse response{.status =
                                  static_cast<int>(ParseInteger(TakeLine(input)).value_or(200))};
  response.headers["retry-after"] = TakeLine(input);
  response.body = input;
  bool answered = false;
  for (const triage::llm::Provider provider :
       {triage::llm::Provider::kOpenAi, triage::llm::Provider::kAnthropic}) {
    const triage::llm::Completion completion =
        triage::llm::ReadCompletion(provider, response, kModelKey);
    REQUIRE(IsUtf8(completion.text) && IsUtf8(completion.finish_reason));
    REQUIRE(!Contains(completion.text, kModelKey));  // G4
    REQUIRE(!Contains(completion.finish_reason, kModelKey));
    REQUIRE(completion.tokens.value_or(0) >= 0 && completion.tokens.value_or(0) <= 400'000'000);
    REQUIRE(completion.retry_after.value_or(Duration()) >= Duration());
    if (completion.outcome != triage::llm::CallOutcome::kAnswered)
      REQUIRE(IsSafeToShow(completion.text));
    answered |= completion.outcome == triage::llm::CallOutcome::kAnswered;
  }
  REQUIRE(!answered || response.status == 200);
  return answered;
}

// A line with the JSON pointer, and then the answer.
bool CheckLookupServer(std::string_view input) {
  const storage::lookup::JsonSelection selection{.rows = std::string(TakeLine(input))};
  const Result<Rows> rows =
      storage::lookup::RowsFromJson(input, selection, {.max_rows = 3, .max_bytes = 64});
  if (!rows.ok()) return false;
  REQUIRE(rows->values.size() <= 3 && std::ranges::all_of(rows->columns, IsUtf8));
  std::size_t bytes = 0;
  for (const std::vector<std::string>& row : rows->values) {
    REQUIRE(row.size() == rows->columns.size() && std::ranges::all_of(row, IsUtf8));
    bytes += Join(row, "").size();
  }
  REQUIRE(bytes <= 64);
  return true;
}

bool CheckPeers(std::string_view input) {
  if (input.starts_with('W')) return CheckBrowser(input.substr(1));
  if (input.starts_with('I')) return CheckImapServer(input.substr(1));
  if (input.starts_with('M')) return CheckModelServer(input.substr(1));
  return input.starts_with('L') && CheckLookupServer(input.substr(1));
}

}  // namespace

Target PeersTarget() {
  return {
      "peers",
      CheckPeers,
      {"Wa=1; session=abc\napplication/x-www-form-urlencoded\nbody=Gr%C3%BC%C3%9Fe+x&revision=1&%",
       ("W\nmultipart/form-data; boundary=\"B\"\n--B\r\nContent-Disposition: form-data; "
        "name=\"file\"; filename=\"a%22.pdf\"\r\n\r\n%PDF\r\n--B--\r\n"),
       "I* OK [UIDNEXT 7] Predicted\r\n* SEARCH 9 4294967295 2\r\nmc OK done\r\n",
       "I* 1 FETCH (BODY[] {7}\r\nmc NO\r\n)\r\nmc NO [TOOBIG] \xff\r\n", "I+ go on\r\n",
       ("M200\n\n"
        R"({"choices":[{"message":{"content":"sk-\u0030123456789"},"finish_reason":"stop"}],)"
        R"("usage":{"prompt_tokens":5,"completion_tokens":1}})"),
       ("M200\n\n"
        R"({"content":[{"type":"text","text":"hi"}],"stop_reason":"end_turn",)"
        R"("usage":{"input_tokens":5}})"),
       "M429\n1.5\n{\"error\":{\"message\":\"slow down, sk-0123456789\"}}",
       "M503\nSun, 01 Mar 2026 09:30:00 GMT\n<html>",
       "L/data/0\n{\"data\":[[{\"a\":1,\"b\":{\"c\":null,\"d\":[1]}},{\"a\":\"x\"}]]}",
       "L\n{\"a\":\"\xe4\"}"},
      WordsIn(
          R"(%00 %0d%0a & = ; --B {0} {-1} {99999999999} -1 9223372036854775807 null [] {} nan )"
          R"(inf 1e999 \u001b \ud800 sk-\u0030123456789 length refusal max_tokens schema ~1 )"
          R"(insufficient_quota context_length_exceeded 401 400)")};
}

}  // namespace mailcell::fuzz
