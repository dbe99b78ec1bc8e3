#include "base/log.h"

#include <unistd.h>

#include <atomic>
#include <string>

#include "base/escape.h"
#include "base/fd.h"
#include "base/text.h"

namespace mailcell {
namespace {

std::atomic<bool> silenced = false;

// One write, so that the lines of threads and of roles do not mix.
void WriteLine(const std::string& line) { static_cast<void>(WriteAll(STDERR_FILENO, line + '\n')); }

}  // namespace

void Log(std::string_view event, std::initializer_list<LogField> fields) {
  if (silenced) return;
  std::string line(event);
  for (const LogField& field : fields) {
    std::string value = ForTerminalLine(field.value);
    if (value.empty()) continue;
    if (value.find_first_of(" \"=\\") != std::string::npos) {
      value = '"' + ReplaceAll(ReplaceAll(value, "\\", "\\\\"), "\"", "\\\"") + '"';
    }
    line += fmt::format(" {}={}", field.key, value);
  }
  WriteLine(line);
}

void SilenceLog() { silenced = true; }

void Tell(std::string_view text) { WriteLine("mailcell: " + ForTerminal(text)); }

}  // namespace mailcell
