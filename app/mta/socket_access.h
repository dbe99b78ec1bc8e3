// Who can connect to the milter's socket.
#pragma once

#include <string>

#include "app/doctor/check.h"
#include "milter/server.h"

namespace mailcell::app::mta {

bool IsSameSocket(const milter::MilterSocket& a, const milter::MilterSocket& b);

// The socket, or a directory between `top` and it, that keeps `user` out. Empty if none does, or if
// there is no socket yet.
std::string BarrierFor(const std::string& user, const std::string& socket, const std::string& top);
// Indented lines that let `user` past `barrier`.
std::string AccessFix(const std::string& user, const std::string& socket,
                      const std::string& barrier);

// Whoever can connect can add to the queue.
doctor::Check CheckExposure(const milter::MilterSettings& milter);

}  // namespace mailcell::app::mta
