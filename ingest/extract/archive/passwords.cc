#include "ingest/extract/archive/passwords.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "base/utf8.h"

namespace mailcell::ingest::extract::archive {
namespace {

constexpr auto kNone = std::string_view::npos;
constexpr std::size_t kMaxSearchedBytes = 32 << 10;
constexpr std::size_t kMaxMentions = 16;
constexpr std::size_t kBytesBefore = 80;
constexpr std::size_t kBytesAfter = 200;
constexpr std::size_t kShortest = 3;
constexpr std::size_t kLongest = 64;

// These may be part of a longer word. Only ASCII is put in lower case, so others lack their first
// letter or are listed twice.
constexpr std::string_view kStems =
    "passw|passcode|passphrase|kennwort|mot de passe|contraseña|contrasena|wachtwoord|lösenord|"
    "losenord|adgangskode|kodeord|passord|salasana|hasło|haslo|heslo|jelsz|parola|ifre|lozinka|"
    "palavra-passe|kata sandi|mật khẩu|арол|АРОЛ|ωδικό|סיסמ|كلمة المرور|كلمة السر|पासवर्ड|"
    "รหัสผ่าน|密码|密碼|口令|パスワード|비밀번호|암호";
constexpr std::string_view kWords = "pass|pw|pwd|pin|code|key|mdp|clave|senha|unlock";

struct Quotes {
  std::string_view open;
  std::string_view close;
};

constexpr auto kQuotes = std::to_array<Quotes>({{"\"", "\""},
                                                {"'", "'"},
                                                {"`", "`"},
                                                {"*", "*"},
                                                {"“", "”"},
                                                {"„", "“"},
                                                {"‘", "’"},
                                                {"«", "»"},
                                                {"「", "」"},
                                                {"【", "】"}});

enum class Rank { kQuoted, kAfterColon, kUnlikeAWord, kPlainWord };

struct Candidate {
  Rank rank;
  std::string_view text;
};

struct Mention {
  std::size_t start;
  std::size_t end;
};

std::vector<Mention> MentionsIn(std::string_view lower) {
  std::vector<Mention> mentions;
  for (const std::string_view list : {kStems, kWords}) {
    for (const std::string_view word : Split(list, '|')) {
      for (std::size_t at = lower.find(word); at != kNone && mentions.size() < kMaxMentions;
           at = lower.find(word, at + 1)) {
        std::size_t end = at + word.size();
        while (IsAlpha(word.back()) && end < lower.size() && IsAlpha(lower[end])) ++end;
        const bool whole = end == at + word.size() && (at == 0 || !IsAlpha(lower[at - 1]));
        if (whole || list == kStems) mentions.push_back({at, end});
      }
    }
  }
  return mentions;
}

std::string_view Without(std::string_view text, std::string_view before, std::string_view after) {
  text.remove_prefix(std::min(text.find_first_not_of(before), text.size()));
  return text.substr(0, text.find_last_not_of(after) + 1);
}

void AddQuoted(std::string_view text, std::vector<Candidate>& candidates) {
  for (const auto& [open, close] : kQuotes) {
    for (std::size_t at = text.find(open); at != kNone;) {
      const std::size_t start = at + open.size();
      const std::size_t end = text.find(close, start);
      if (end == kNone) break;
      candidates.push_back({Rank::kQuoted, Trim(text.substr(start, end - start))});
      at = text.find(open, end + close.size());
    }
  }
}

void AddWord(std::string_view word, bool after_colon, std::vector<Candidate>& candidates) {
  const std::string_view bare = Without(word, "\"'([<", "\"')]>.,;:!?");
  Rank rank = Rank::kAfterColon;
  if (!after_colon) {
    rank = std::ranges::any_of(bare, IsDigit) ? Rank::kUnlikeAWord : Rank::kPlainWord;
  }
  // Chinese, Japanese and Korean put no space around it.
  const auto is_ascii = [](char c) { return static_cast<unsigned char>(c) < 0x80; };
  const auto* first = std::ranges::find_if(bare, is_ascii);
  candidates.push_back({rank, {first, std::find_if_not(first, bare.end(), is_ascii)}});
  // The last mark may belong to the sentence or to the password.
  for (const std::string_view form : {bare, Without(word, "", ".,"), word}) {
    candidates.push_back({rank, form});
  }
}

void AddCandidates(std::string_view text, std::vector<Candidate>& candidates) {
  AddQuoted(text, candidates);
  bool after_colon = false;
  while (!(text = Trim(text)).empty()) {
    if (text.starts_with(':') || text.starts_with('=')) {
      after_colon = true;
      text.remove_prefix(1);
      continue;
    }
    // It may hold spaces and colons if it has the rest of the line to itself.
    if (after_colon) {
      candidates.push_back({Rank::kAfterColon, Trim(text.substr(0, text.find('\n')))});
    }
    const std::string_view word = text.substr(0, text.find_first_of(" \t\r\n:"));
    AddWord(word, after_colon, candidates);
    text.remove_prefix(word.size());
    after_colon = false;
  }
}

}  // namespace

std::vector<std::string> OfferedPasswords(std::string_view subject, std::string_view body) {
  std::string text(TruncateUtf8(subject, kMaxSearchedBytes));
  text.append("\n").append(TruncateUtf8(body, kMaxSearchedBytes));
  text = ReplaceAll(ReplaceAll(text, "\u00A0", " "), "：", ":");

  const std::string_view view = text;
  std::vector<Candidate> candidates;
  for (const auto [start, end] : MentionsIn(ToLower(text))) {
    AddCandidates(view.substr(end, kBytesAfter), candidates);
    // As in "Use 4711 as the password".
    const std::size_t length = std::min(start, kBytesBefore);
    const std::string_view before = view.substr(start - length, length);
    AddCandidates(before.substr(before.rfind('\n') + 1), candidates);
  }
  std::ranges::stable_sort(candidates, {}, &Candidate::rank);

  std::vector<std::string> passwords;
  for (const Candidate& candidate : candidates) {
    if (passwords.size() == kMaxPasswords) break;
    if (candidate.text.size() >= kShortest && candidate.text.size() <= kLongest &&
        IsValidUtf8(candidate.text) &&
        std::ranges::find(passwords, candidate.text) == passwords.end()) {
      passwords.emplace_back(candidate.text);
    }
  }
  return passwords;
}

PasswordScope::PasswordScope(std::string_view subject, std::string_view body,
                             Extraction& extraction)
    : extraction_(extraction), outer_(extraction.passwords()) {
  std::vector<std::string> passwords = OfferedPasswords(subject, body);
  passwords.insert(passwords.end(), outer_.begin(), outer_.end());
  passwords.resize(std::min(passwords.size(), 2 * kMaxPasswords));
  extraction.set_passwords(std::move(passwords));
}

}  // namespace mailcell::ingest::extract::archive
