// libFuzzer's entry points. `mailcell-fuzz --target=NAME [libFuzzer's arguments]` fuzzes one
// target, after writing its `seeds/` and `dictionary` into the working directory.
#include <csignal>
#include <cstdint>
#include <cstdlib>

#include "base/files.h"
#include "tests/fuzz/target.h"

namespace mailcell::fuzz {
namespace {

bool (*chosen_check)(std::string_view) = nullptr;

Status WriteSeeds(const Target& target) {
  RETURN_IF_ERROR(MakeDirectories("seeds"));
  for (std::size_t i = 0; i < target.seeds.size(); ++i) {
    RETURN_IF_ERROR(ReplaceFile(fmt::format("seeds/{}", i), target.seeds[i]));
  }
  std::string dictionary;
  for (const std::string& word : target.words) {
    dictionary += '"';
    for (const char c : word) dictionary += fmt::format("\\x{:02x}", static_cast<unsigned char>(c));
    dictionary += "\"\n";
  }
  return ReplaceFile("dictionary", dictionary);
}

Status Choose(std::string_view argument) {
  std::string names;
  for (const Target& target : AllTargets()) {
    names += ' ' + target.name;
    if (argument != "--target=" + target.name) continue;
    chosen_check = target.check;
    return WriteSeeds(target);
  }
  return Fail(Code::kUsage, "begin with --target= and one of:{}", names);
}

}  // namespace
}  // namespace mailcell::fuzz

extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
  const mailcell::Status status = mailcell::fuzz::Choose(*count > 1 ? (*arguments)[1] : "");
  if (!status.ok()) {
    fmt::print(stderr, "mailcell-fuzz: {}\n", status.error().message);
    std::exit(2);
  }
  // libFuzzer counts only wall time. This lets `ulimit -t` end a run in good order.
  std::signal(SIGXCPU, [](int) { std::raise(SIGUSR1); });
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  mailcell::fuzz::chosen_check({reinterpret_cast<const char*>(data), size});
  return 0;
}
