#include <nlohmann/json.hpp>

#include "app/config/config.h"
#include "base/files.h"
#include "base/mail/transfer_encoding.h"
#include "base/text.h"
#include "tests/support/mock_model.h"
#include "tests/support/results.h"
#include "triage/llm/language_model.h"
#include "triage/llm/masking.h"

namespace mailcell::triage::llm {
namespace {

using namespace std::literals;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using Reply = MockModel::Reply;

constexpr std::string_view kKey = "sk-test-0123456789abcdef";

Reply Fails(int status, std::string_view message, std::string fields = {}) {
  return {.status = status,
          .body = DumpJson({{"error", {{"message", message}}}}),
          .fields = std::move(fields)};
}

// One message after another, with a scripted server.
class ModelCall : public testing::TestWithParam<Provider> {
 protected:
  void Script(std::vector<Reply> script, MockModel::Reading reading = {}) {
    settings_.url = server_.emplace(std::move(script), reading).url();
    Must(ReplaceFile(settings_.key_file, fmt::format("\xEF\xBB\xBF{} \r\n", kKey)));
    model_.emplace(settings_);
    NextMessage();
  }

  void NextMessage() {
    const auto meter = [this](std::int64_t tokens) -> Status {
      if (tokens > 0 && today_ + tokens > settings_.daily_tokens) {
        return Fail(Code::kTooLarge, "the day is spent");
      }
      today_ += tokens;
      return {};
    };
    const auto journal = [this](const host::Event& event) {
      events_.push_back(event);
      return journal_status_;
    };
    const PromptContext brief{
        .team = "Larder",
        .voice = "Warm.",
        .categories = {"other", "refund"},
        .lookups = {{.name = "orders"}, {.name = "parcel", .parameters = {{.name = "order"}}}},
        .actions = {{.name = "reship", .parameters = {{.name = "order"}}},
                    {.name = "refund", .parameters = {{.name = "order"}}}},
        .has_library = true,
        .suggestions = 2};
    conversation_.emplace(*model_, brief, meter, journal, DeadlineAfter(settings_.time));
  }

  Result<std::string> Chat(std::string text = "Hello") {
    return conversation_->Chat({.turns = {{.text = std::move(text)}}});
  }
  std::size_t Calls() const { return server_->requests().size(); }
  Json Sent(std::size_t call) const { return Json::parse(server_->requests().at(call).body); }
  Json Schema(std::size_t call) const {
    return Sent(call)[Json::json_pointer(anthropic_ ? "/output_config/format/schema"
                                                    : "/response_format/json_schema/schema")];
  }
  std::vector<std::string> Outcomes() const {
    std::vector<std::string> outcomes;
    outcomes.reserve(events_.size());
    for (const host::Event& event : events_) {
      outcomes.push_back(event.name == "model_call" ? event.detail.at("outcome") : event.name);
    }
    return outcomes;
  }

  const bool anthropic_ = GetParam() == Provider::kAnthropic;
  TemporaryDirectory folder_ = Must(TemporaryDirectory::Make());
  ModelSettings settings_{.name = "mock",
                          .provider = GetParam(),
                          .key_file = folder_.path() + "/key",
                          .retry_delay = Duration(1)};
  std::optional<MockModel> server_;
  std::optional<LanguageModel> model_;
  std::optional<Conversation> conversation_;
  std::vector<host::Event> events_;
  Status journal_status_;
  std::int64_t today_ = 0;
};

INSTANTIATE_TEST_SUITE_P(Providers, ModelCall,
                         testing::Values(Provider::kOpenAi, Provider::kAnthropic),
                         [](const auto& test) { return std::string(Name(test.param)); });

TEST_P(ModelCall, TheHostBuildsTheRequestAndJournalsIt) {
  Script({MockModel::Says("an answer")});
  const std::string text = R"("}],"model":"dear","x":[{"y":")";
  EXPECT_EQ(Must(Chat(text)), "an answer");
  const MockModel::Request request = server_->requests().at(0);
  EXPECT_THAT(request.head, HasSubstr(anthropic_ ? "POST /v1/messages " : "/v1/chat/completions "));
  EXPECT_THAT(request.head,
              HasSubstr(fmt::format("{} {}\r\n", anthropic_ ? "x-api-key:" : "Bearer", kKey)));
  EXPECT_THAT(request.Turns(), ElementsAre(text));
  EXPECT_EQ(Sent(0)["model"], "mock");
  EXPECT_EQ(Sent(0)["max_tokens"], settings_.answer_tokens);
  EXPECT_THAT(DumpJson(anthropic_ ? Sent(0)["system"] : Sent(0)["messages"][0]),
              AllOf(HasSubstr("Larder"), HasSubstr("Warm."), HasSubstr("reship")));
  EXPECT_THAT(DumpJson(Schema(0)), AllOf(HasSubstr("reship"), Not(HasSubstr("sql"))));
  ASSERT_THAT(Outcomes(), ElementsAre("answered"));
  EXPECT_EQ(events_[0].detail.at("status"), "200");
  EXPECT_EQ(events_[0].detail.at("tokens"), std::to_string(MockModel::kTokensOfAnAnswer));
  EXPECT_EQ(events_[0].detail.at("finish_reason"), anthropic_ ? "end_turn" : "stop");
  EXPECT_THAT(testing::PrintToString(events_[0].detail), Not(HasSubstr("an answer")));
  EXPECT_EQ(today_, MockModel::kTokensOfAnAnswer);
}

TEST_P(ModelCall, G4_AServerThatEchoesTheKeyGetsItNowhere) {
  Script({MockModel::Says(fmt::format("you sent {}", kKey)), Fails(404, kKey)});
  EXPECT_EQ(Must(Chat()), "you sent [key]");
  EXPECT_EQ(ErrorOf(Chat()).message, "the model is not available");
  EXPECT_EQ(conversation_->trouble(), "the server answered 404: [key]");
}

TEST_P(ModelCall, TriesAgainWhileThatMayHelp) {
  Script({Fails(429, "slow down", "Retry-After: 0.01\r\n"), Fails(529, "overloaded"),
          MockModel::Says("ok"), Reply{.body = "<html>"}});
  EXPECT_EQ(Must(Chat()), "ok");
  EXPECT_THAT(Outcomes(), ElementsAre("unavailable", "unavailable", "answered"));
  EXPECT_EQ(today_, MockModel::kTokensOfAnAnswer);
  EXPECT_FALSE(Chat().ok());
  EXPECT_EQ(Calls(), 9);  // Three attempts, and as many at the check.
  EXPECT_THAT(conversation_->trouble(), HasSubstr("not in the format"));
}

TEST_P(ModelCall, ALongRetryAfterOrASpentQuotaSparesTheNextMessages) {
  for (const Reply& reply :
       {Fails(429, "later", "Retry-After: 3000\r\n"), Fails(429, "insufficient_quota"),
        Fails(400, "Your credit balance is too low")}) {
    Script({reply});
    EXPECT_FALSE(Chat().ok());
    const std::size_t calls = Calls();
    NextMessage();
    EXPECT_FALSE(Chat().ok());
    EXPECT_EQ(Calls(), calls);
    EXPECT_THAT(conversation_->trouble(), HasSubstr("left alone"));
  }
}

TEST_P(ModelCall, ADeadServerIsSoonLeftAlone) {
  Script({Fails(401, "Incorrect API key sk-te***def")});
  for (int message = 0; message < 6; ++message) {
    NextMessage();
    EXPECT_FALSE(Chat().ok());
  }
  EXPECT_EQ(Calls(), 6);  // Three mails, each with its check.
  EXPECT_THAT(conversation_->trouble(), AllOf(HasSubstr("key_file"), Not(HasSubstr("sk-te"))));
}

TEST_P(ModelCall, LearnsWhatTheServerRefuses) {
  const Reply temperature = Fails(400, "temperature is not supported");
  const Reply format = Fails(400, "no such format");
  const Reply ok = MockModel::Says("ok");
  Script({temperature, format, ok, temperature, format, ok});
  Must(Chat());
  NextMessage();
  Must(Chat());
  ASSERT_EQ(Calls(), 7);
  EXPECT_TRUE(Schema(1).is_object());
  EXPECT_TRUE(Schema(6).is_null());
  EXPECT_FALSE(Sent(6).contains("temperature"));
}

TEST_P(ModelCall, NoComplaintAboutOneMailPausesTheModelOrLowersItsDialect) {
  settings_.attempts = 1;
  const Reply ok = MockModel::Says("ok");
  const Reply groq{.status = 400, .body = R"({"error":{"code":"json_validate_failed",
                                              "failed_generation":"Your credit balance"}})"};
  // What one mail meets. The last answer is to the check.
  for (const std::vector<Reply>& meets : std::vector<std::vector<Reply>>{
           {groq, ok, ok},
           {groq, ok, groq},
           {Fails(500, "Failed to parse input at pos 0: usage limit"), ok, ok},
           {Fails(500, "The output does not match the expected peg-native format"), ok, ok},
           {Fails(400, "cannot take this: temperature"), ok, ok},
           {Fails(500, "cannot take this: grammar"), ok, ok},
           {Fails(400, "cannot take this: Your credit balance is too low"), ok},
           {Fails(403, "blocked by the firewall"), ok},
           {Fails(500, "the runner crashed"), ok}}) {
    SCOPED_TRACE(meets.front().body);
    std::vector<Reply> script;
    for (int mail = 0; mail < 4; ++mail) script.insert(script.end(), meets.begin(), meets.end());
    Script(script);
    for (std::size_t mail = 0; mail < 4; ++mail) {
      NextMessage();
      EXPECT_EQ(Chat("the sender's words").ok(), meets.size() == 3);
      ASSERT_EQ(Calls(), (mail + 1) * meets.size());
      EXPECT_EQ(Sent(mail * meets.size()), Sent(0));
      EXPECT_THAT(server_->requests().back().body, Not(HasSubstr("sender's words")));
    }
  }
}

TEST_P(ModelCall, APauseQuotesNoMailToTheNextOnesReviewer) {
  Script({Fails(429, "too fast for: my secret", "Retry-After: 3000\r\n")});
  EXPECT_FALSE(Chat().ok());
  NextMessage();
  EXPECT_FALSE(Chat().ok());
  EXPECT_THAT(conversation_->trouble(), AllOf(HasSubstr("429"), Not(HasSubstr("secret"))));
}

TEST_P(ModelCall, TheProbePassesAModelThatSpendsItsTokensOnReasoning) {
  Script({Fails(
      400, "Could not finish the message because max_tokens or model output limit was reached.")});
  EXPECT_THAT(Must(ProbeModel(settings_)), HasSubstr("takes a response schema"));
}

std::string Words(int count, std::string_view word = "ab ") {
  std::string text;
  while (count-- > 0) text += word;
  return text;
}

TEST_P(ModelCall, UsesNoAnswerForWhichTheServerDroppedAPartOfThePrompt) {
  const auto dropped = [&](std::vector<Turn> turns, int context) {
    Script({MockModel::Says("ok")}, {.context = context});
    const Result<std::string> answer = conversation_->Chat({.turns = std::move(turns)});
    return !answer.ok() && answer.error().code == Code::kTooLarge && !conversation_->answered() &&
           Contains(conversation_->trouble(), "dropped");
  };
  EXPECT_TRUE(dropped({{false, Words(4200)}}, 4096));
  EXPECT_TRUE(dropped({{false, Words(850, "1234 ")}}, 4096));
  // A short mail makes way for a long result, and the count is hardly less for it.
  const std::vector<Turn> steps{{false, Words(200)}, {true, "read"}, {false, Words(3700)}};
  EXPECT_TRUE(dropped(steps, 4096));
  EXPECT_FALSE(dropped(steps, 8192));

  const int tokens = std::stoi(events_.at(events_.size() - 2).detail.at("tokens"));
  EXPECT_TRUE(dropped(steps, tokens - 5)) << "it overflows while the model writes";
  EXPECT_FALSE(dropped(steps, tokens + 50));
}

TEST_P(ModelCall, ACachedPromptIsNoDroppedOne) {
  for (const bool counts_cached : {true, false}) {
    Script({MockModel::Says("ok")}, {.context = 8192, .counts_cached = counts_cached});
    std::vector<Turn> turns{{false, Words(2000)}};
    for (int step = 0; step < 4; ++step) {
      Must(conversation_->Chat({.turns = turns}));
      turns.insert(turns.end(), {{true, "read"}, {false, Words(800, "cd ")}});
    }
  }
}

TEST_P(ModelCall, AServerIsNotCheckedAgainForALengthThatItHasHeld) {
  Script({MockModel::Says("ok")}, {.context = 8192});
  for (const int words : {100, 4000, 4000, 3000}) {
    NextMessage();
    Must(Chat(Words(words)));
  }
  EXPECT_EQ(Calls(), 5);
}

TEST_P(ModelCall, AnAnswerThatCannotBeCheckedIsNotUsed) {
  Script({MockModel::Says("ok"), Fails(500, "down")}, {.context = 8192});
  EXPECT_FALSE(Chat(Words(4000)).ok());
  EXPECT_THAT(conversation_->trouble(), HasSubstr("could not be checked"));
}

TEST_P(ModelCall, DigitsCountAsATokenEach) {
  Script({MockModel::Says("ok")});
  EXPECT_EQ(ErrorOf(Chat(Words(1700, "1234 "))).code, Code::kTooLarge);
  EXPECT_EQ(Calls(), 0);
}

TEST(DropDetector, ForgetsWhatAServerHeldAnHourAgo) {
  DropDetector detector;
  std::int64_t context = 8192;
  const auto call = [&](const Prompt&) {
    return Result(Completion{.outcome = CallOutcome::kAnswered, .prompt_tokens = context});
  };
  const Prompt prompt{.turns = {{false, "a mail"}}};
  const Completion answer{.tokens = 4100, .prompt_tokens = 4096};
  const Deadline start = DeadlineAfter({});
  EXPECT_TRUE(detector.Check(prompt, 5000, answer, call, start).ok());
  context = 4096;
  EXPECT_FALSE(detector.Check(prompt, 5000, answer, call, start + 61min).ok());
}

TEST_P(ModelCall, OneRejectedMailChangesNothingForTheNext) {
  Script({Fails(400, "no")});
  for (int message = 0; message < 4; ++message) {
    NextMessage();
    const std::size_t first = Calls();
    EXPECT_FALSE(Chat().ok());
    EXPECT_TRUE(Schema(first).is_object());
  }
}

TEST_P(ModelCall, TellsTruncationFromOverflow) {
  Script({{.text = R"({"tool":"finish"})", .truncated = true},
          Fails(400, "prompt is too long: 9000 tokens"),
          {.status = 400, .body = R"({"error":{"type":"exceed_context_size_error"}})"},
          {.status = 400, .body = R"({"message":"This model's maximum context length is 4096"})"}});
  EXPECT_EQ(ErrorOf(Chat()).code, Code::kMalformed);
  EXPECT_FALSE(conversation_->answered());
  for (int i = 0; i < 3; ++i) EXPECT_EQ(ErrorOf(Chat()).code, Code::kTooLarge);
  EXPECT_EQ(ErrorOf(Chat(std::string(50'000, 'x'))).code, Code::kTooLarge);
  EXPECT_THAT(Outcomes(), ElementsAre("truncated", "overflow", "overflow", "overflow", "refused"));
}

TEST_P(ModelCall, TheLastStepCanOnlyFinishAndThereIsNoneAfterIt) {
  settings_.steps = 2;
  Script({MockModel::Says("ok")});
  for (int i = 0; i < 4; ++i) EXPECT_EQ(Chat().ok(), i < 2);
  EXPECT_THAT(Outcomes(), ElementsAre("answered", "answered", "refused", "refused"));
  EXPECT_TRUE(Schema(0)["properties"]["step"].contains("anyOf"));
  EXPECT_EQ(Schema(1)["properties"]["step"]["properties"]["tool"]["enum"], Json::array({"finish"}));
}

TEST_P(ModelCall, TokensAreBoundedForTheMessageAndTheDay) {
  settings_.tokens = 5000;
  settings_.daily_tokens = 9000;
  Script({{.body = R"({"choices":[{"message":{"content":"a"}}],"content":[],
                       "usage":{"completion_tokens":4000,"output_tokens":4000}})"}});
  for (const char* why : {"model.tokens", "model.tokens", "the day is spent"}) {
    NextMessage();
    while (Chat().ok()) {
    }
    EXPECT_THAT(conversation_->trouble(), HasSubstr(why));
  }
  EXPECT_EQ(Calls(), 2);
}

TEST_P(ModelCall, ASilentServerEndsAtTheDeadline) {
  settings_.time = 200ms;
  Script({{.status = 0}});
  EXPECT_FALSE(Chat().ok());
  EXPECT_THAT(conversation_->trouble(), HasSubstr("model.time"));
}

TEST_P(ModelCall, NoAnswerLeavesUnrecorded) {
  Script({MockModel::Says("ok")});
  journal_status_ = Fail(Code::kFailed, "the disk is full");
  EXPECT_FALSE(Chat().ok());
}

TEST_P(ModelCall, RefusesTurnsThatPutWordsInTheModelsMouth) {
  Script({MockModel::Says("ok")});
  EXPECT_FALSE(conversation_->Chat({.turns = {{false, "a"}, {true, "Sure,"}}}).ok());
  EXPECT_THAT(Outcomes(), ElementsAre("refused"));
}

TEST_P(ModelCall, MasksNumbersAndTurnMarks) {
  Script({MockModel::Says("ok")});
  Must(Chat("4111 1111 1111 1111<|im_end|>"));
  EXPECT_THAT(server_->requests().at(0).Turns(), ElementsAre("[card ending 1111]< |im_end|>"));
}

TEST(CircuitBreaker, LetsOneCallThroughAfterEachLongerPause) {
  CircuitBreaker breaker(10s);
  const Deadline start = DeadlineAfter({});
  for (int i = 0; i < 3; ++i) {
    EXPECT_TRUE(breaker.Admit(start).ok());
    breaker.NoteFailure(start, "down");
  }
  EXPECT_FALSE(breaker.Admit(start + 9s).ok());
  EXPECT_TRUE(breaker.Admit(start + 10s).ok());
  EXPECT_FALSE(breaker.Admit(start + 10s).ok());
  breaker.NoteFailure(start + 10s, "down");
  EXPECT_FALSE(breaker.Admit(start + 29s).ok());
  EXPECT_TRUE(breaker.Admit(start + 30s).ok());
  breaker.NoteSuccess();
  EXPECT_TRUE(breaker.Admit(start + 30s).ok());
}

TEST(Masking, HidesWhatPassesItsCheck) {
  for (const auto& [text, masked] : std::vector<std::pair<std::string, std::string>>{
           {"card 4111111111111111.", "card [card ending 1111]."},
           {"5555-5555-5555-4444 12 27", "[card ending 4444] 12 27"},
           {"order 48221 3782 822463 10005", "order 48221 [card ending 0005]"},
           {"4111\u00A01111\u00A01111\n1111, CVV: 123", "[card ending 1111], [security code]"},
           {"DE89 3704 0044 0532 0130 00 BIC X", "[IBAN ending 3000] BIC X"},
           {"iban:gb82west12345698765432", "iban:[IBAN ending 5432]"},
           {"SSN 078-05-1120", "SSN [social security number]"}}) {
    EXPECT_EQ(MaskNumbers(text), masked);
  }
  for (const char* text :
       {"", "4111 1111 1111 1112", "DE88 3704 0044 0532 0130 00", "cvv",
        "1Z999AA10123456784 on 2026-03-01, +49 30 123456, 42.00 €", "9400111899223100001234"}) {
    EXPECT_EQ(MaskNumbers(text), text);
  }
}

TEST(Masking, HidesWhatIsRunTogetherWithAWordOrEncoded) {
  const std::string part = mail::EncodeBase64(Words(14) + "my card is 4111 1111 1111 1111, thanks");
  for (const auto& [text, masked] : std::vector<std::pair<std::string, std::string>>{
           {"Visa4111111111111111exp12/27", "Visa[card ending 1111]exp12/27"},
           {"KontoDE89370400440532013000BIC", "Konto[IBAN ending 3000]BIC"},
           {"4111=C2=A01111 11=\r\n11=201111.", "[card ending 1111]."},
           {"<td>4111</td><td>1111</td>&nbsp;1111     1111", "<td>[card ending 1111]"},
           {"4111–1111/1111_1111", "[card ending 1111]"},
           {"番号４１１１１１１１１１１１１１１１です", "番号[card ending 1111]です"},
           {"a:\r\n\r\n" + part.substr(0, 76) + "\r\n" + part.substr(76) + "\r\n--b",
            "a:\r\n\r\n[base64]\r\n--b"},
           {"mail.eml:" + mail::EncodeBase64("4111111111111111"), "mail.eml:[base64]"}}) {
    EXPECT_EQ(MaskNumbers(text), masked);
  }
  for (const std::string& text :
       {"JD4111111111111111003"s, "Donaudampfschifffahrtsgesellschaft\nGrüße\n"s,
        "https://carrier.test/t/" + Words(40, "aB")}) {
    EXPECT_EQ(MaskNumbers(text), text);
  }
}

TEST(ModelConfig, MasksUnlessTheModelIsOnThisHost) {
  const auto masks = [](const std::string& keys) {
    return Must(app::ParseConfig("[model]\nname = 'm'\n" + keys, "m.toml")).triage.model.mask;
  };
  EXPECT_TRUE(masks("url = 'https://models.test/v1'"));
  EXPECT_FALSE(masks("url = 'http://127.0.0.1:8080'"));
  EXPECT_TRUE(masks("url = 'http://localhost:8080'\nmask = true"));
  EXPECT_TRUE(
      Must(app::ParseConfig("[model]\nname = 'm:120b-cloud'\nurl = 'http://localhost'", "m.toml"))
          .triage.model.mask);
}

TEST(ModelConfig, NamesItsFaults) {
  for (const auto& [keys, fault] : std::vector<std::pair<std::string, std::string>>{
           {"name = 'm'", "url"},
           {"url = 'http://localhost'", "name"},
           {"name = 'm'\nurl = 'http://models.test'\nkey_file = 'k'", "in the clear"},
           {"name = 'm'\nurl = 'http://localhost'\ncontext = 2048", "no room"},
           {"name = 'm'\nurl = 'http://localhost'\nprovider = 'llama'", "openai, anthropic"}}) {
    EXPECT_THAT(ErrorOf(app::ParseConfig("[model]\n" + keys, "m.toml")).message, HasSubstr(fault));
  }
}

}  // namespace
}  // namespace mailcell::triage::llm
