#include "ingest/agent/mail_text.h"

#include <algorithm>
#include <vector>

#include "base/text.h"
#include "base/utf8.h"
#include "ingest/agent/phrases.h"

namespace mailcell {
namespace {

constexpr std::size_t kMaxBodyBytes = 32 << 10;
constexpr std::size_t kMaxCourtesyBytes = 48;  // Of a greeting, a closing or a line with a name.

constexpr std::string_view kGreetings =
    "hi|hello|hey|hiya|dear|greetings|good morning|good afternoon|good evening|good day|"
    "to whom it may concern";
constexpr std::string_view kGreetingWords =
    "hi|hello|hey|hiya|greetings|good|morning|afternoon|evening|day|to|whom|it|may|concern|there|"
    "all|team|support|guys|folks|everyone|again|customer|service";
constexpr std::string_view kClosings =
    "regards|kind regards|kindest regards|best regards|warm regards|with regards|rgds|br|best|"
    "with kind regards|best wishes|all the best|sincerely|yours|yours sincerely|sincerely yours|"
    "yours faithfully|yours truly|cheers|thanks|thank you|many thanks|thanks again|thx|ta|warmly|"
    "thanks in advance|thank you in advance|thanks a lot|thanks so much|thank you very much|"
    "thanks and regards|thanks regards|with thanks|take care|respectfully|cordialement|saludos|"
    "mit freundlichen grüßen|viele grüße";

using Lines = std::vector<std::string_view>;

// "On Monday, someone wrote:", which mail programs may wrap over two lines.
bool IsAttribution(std::string_view line, std::string_view next) {
  const std::string_view first_word = line.substr(0, line.find(' '));
  if (!IsListed(first_word, "On|Am|Le|El|Il|Op")) return false;
  const auto ends_it = [](std::string_view text) {
    return text.ends_with(':') &&
           Phrases(text).HasOneOf("wrote|schrieb|écrit|escribió|scritto|schreef");
  };
  return std::ranges::any_of(line, IsDigit) && (ends_it(line) || ends_it(next));
}

// Outlook and forwards put the old mail below a rule or a header block, with no quote marks.
bool BeginsUnmarkedHistory(std::string_view line, std::string_view next) {
  if (line.starts_with("--") || line.starts_with("Begin ")) {
    return Phrases(line).HasOneOf("original message|forwarded message|ursprüngliche nachricht");
  }
  return IsListed(line.substr(0, line.find(':')), "From|Von|De") &&
         IsListed(next.substr(0, next.find(':')), "Sent|Date|To|Gesendet|Envoyé|Enviado");
}

// Moves quoted lines to `history` and returns the others.
Lines WithoutHistory(const Lines& lines, std::string& history) {
  const auto is_quoted = [](std::string_view line) { return line.starts_with('>'); };
  const bool has_quote_marks = std::ranges::any_of(lines, is_quoted);
  Lines fresh;
  bool rest_is_history = false;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::string_view line = lines[i];
    const std::string_view next = i + 1 < lines.size() ? lines[i + 1] : "";
    if (!rest_is_history && IsAttribution(line, next)) {
      // With quote marks the answer may stand below or between the quotes.
      rest_is_history = !has_quote_marks;
      if (!line.ends_with(':')) ++i;
      continue;
    }
    // At the very top, "From:" is a contact form's line.
    const bool is_form = i == 0 && line.starts_with("From:");
    rest_is_history = rest_is_history || (!is_form && BeginsUnmarkedHistory(line, next));
    if (rest_is_history || is_quoted(line)) {
      history.append(line.substr(std::min(line.find_first_not_of("> "), line.size()))) += '\n';
    } else {
      fresh.push_back(line);
    }
  }
  return fresh;
}

// Removes a contact form's labels and its lines about the sender.
Lines WithoutFormLabels(const Lines& lines, std::string& form_name) {
  Lines kept;
  for (const std::string_view line : lines) {
    const std::size_t colon = line.substr(0, kMaxCourtesyBytes).find(':');
    if (colon == std::string_view::npos) {
      kept.push_back(line);
      continue;
    }
    const Phrases label(line.substr(0, colon));
    const std::string_view value = Trim(line.substr(colon + 1));
    if (label.IsOneOf("name|your name|full name|first name|customer name")) {
      if (form_name.empty()) form_name = value;
    } else if (label.IsOneOf("message|your message|message body|comment|comments|enquiry|body")) {
      kept.push_back(value);
    } else if (!label.IsOneOf("email|e mail|your email|email address|phone|last name|from|date")) {
      kept.push_back(line);
    }
  }
  return kept;
}

// A line that greets and says nothing else.
bool IsGreeting(std::string_view line) {
  if (line.size() > kMaxCourtesyBytes) return false;
  const Phrases words(line);
  if (!words.StartsWithOneOf(kGreetings)) return false;
  if (words.word_count() <= 5 && line.find(',') == line.size() - 1) return true;
  return std::ranges::all_of(Split(line, ' '), [](std::string_view word) {
    return Phrases(word).IsOneOf(kGreetingWords);
  });
}

bool IsClosing(std::string_view line) {
  return line.size() <= kMaxCourtesyBytes && Phrases(line).IsOneOf(kClosings);
}

bool IsSignatureMark(std::string_view line) {
  return line == "--" || line.starts_with("Sent from my ") || line.starts_with("Get Outlook for ");
}

// The name in "Thanks, Ann", or nothing.
std::string_view NameAfterClosing(std::string_view line) {
  const std::size_t comma = line.rfind(',');
  if (comma == std::string_view::npos) return {};
  const std::string_view name = Trim(line.substr(comma + 1));
  const std::string_view before = line.substr(0, comma);
  const std::string_view closing = before.substr(before.find_last_of(".?!") + 1);
  return IsClosing(closing) && Split(name, ' ').size() <= 2 ? name : std::string_view();
}

// "Thanks" may also stand in the middle of a mail; then a sentence follows it, not a name.
bool BeginsSignature(const Lines& lines, std::size_t index) {
  if (IsSignatureMark(lines[index])) return true;
  if (!IsClosing(lines[index])) return false;
  const auto next = std::find_if(lines.begin() + static_cast<std::ptrdiff_t>(index) + 1,
                                 lines.end(), [](std::string_view line) { return !line.empty(); });
  return next == lines.end() || (Split(*next, ' ').size() <= 5 && !next->ends_with('?'));
}

// With no closing words, a name may still stand below the text. An address has the same look,
// but no finished sentence before it.
std::string_view ShortLastParagraph(std::string_view request) {
  std::size_t gap = request.rfind("\n\n");
  if (gap == std::string_view::npos) gap = request.rfind('\n');
  if (gap == std::string_view::npos || request.size() - gap > 2 * kMaxCourtesyBytes) return {};
  const std::string_view before = Trim(request.substr(0, gap));
  const bool finished = before.ends_with('.') || before.ends_with('?') || before.ends_with('!');
  return finished ? Trim(request.substr(gap)) : std::string_view();
}

}  // namespace

MailText SplitMailText(std::string_view body) {
  Lines lines;
  for (body = TruncateUtf8(body, kMaxBodyBytes); !body.empty();) {
    lines.push_back(Trim(TakeLine(body)));
  }
  MailText text;
  lines = WithoutFormLabels(WithoutHistory(lines, text.history), text.form_name);

  std::size_t i = 0;
  while (i < lines.size() && (lines[i].empty() || IsGreeting(lines[i]))) ++i;
  std::string_view last;
  // A first line of "Thanks!" is the message itself.
  for (; i < lines.size(); ++i) {
    if (last.empty() ? IsSignatureMark(lines[i]) : BeginsSignature(lines, i)) break;
    text.request.append(lines[i]) += '\n';
    if (!lines[i].empty()) last = lines[i];
  }
  text.request = std::string(Trim(text.request));
  for (; i < lines.size(); ++i) {
    if (lines[i].empty() || IsClosing(lines[i]) || IsSignatureMark(lines[i])) continue;
    text.signature.append(lines[i]) += '\n';
  }
  if (text.signature.empty()) text.signature = NameAfterClosing(last);
  if (text.signature.empty()) text.signature = ShortLastParagraph(text.request);
  return text;
}

std::string_view BareSubject(std::string_view subject) {
  for (subject = Trim(subject);;) {
    const std::size_t colon = subject.substr(0, 5).find(':');
    if (colon == std::string_view::npos ||
        !IsListed(ToLower(Trim(subject.substr(0, colon))), "re|fw|fwd|aw|wg|sv|tr")) {
      return subject;
    }
    subject = Trim(subject.substr(colon + 1));
  }
}

}  // namespace mailcell
