#pragma once

#include "milter/drain.h"
#include "milter/routing.h"
#include "storage/store.h"

namespace mailcell {

struct MilterContext {
  Store* store = nullptr;
  const Router* router = nullptr;
  Drain* drain = nullptr;
};

// Registers our callbacks with libmilter, which allows that once in a process. All that `context`
// points to must live until the process ends.
Status RegisterCallbacks(const MilterContext& context);

}  // namespace mailcell
