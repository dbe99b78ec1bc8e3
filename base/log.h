#pragma once

#include <initializer_list>
#include <string_view>

namespace mailcell {

struct LogField {
  std::string_view key;
  std::string_view value;
};

// Writes `event key=value ...` to stderr as one line, from any thread. Values are escaped, and
// quoted where needed; empty ones are left out. Never log a body or a secret.
void Log(std::string_view event, std::initializer_list<LogField> fields = {});

// For a command that does the service's work in front of a person, who is told in other ways.
void SilenceLog();

// Writes "mailcell: <text>" to stderr, escaped, for the person who ran a command.
void Tell(std::string_view text);

}  // namespace mailcell
