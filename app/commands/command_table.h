#pragma once

#include <memory>
#include <span>

#include "app/commands/command.h"

namespace mailcell::app::commands {

struct Entry {
  const char* name;  // One word or two.
  Maker* make;
  const char* help;
};

// Defined in main.cc.
std::span<const Entry> CommandTable();

}  // namespace mailcell::app::commands
