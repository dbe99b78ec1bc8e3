// Assertions on Status and Result.
#pragma once

#include <stdexcept>
#include <string>
#include <utility>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "base/result.h"

namespace mailcell {

// Ends the test with the error's message unless the call worked.
inline void Must(const Status& status) {
  if (!status.ok()) throw std::runtime_error(status.error().message);
}

template <typename T>
T Must(Result<T> result) {
  if (!result.ok()) throw std::runtime_error(result.error().message);
  return *std::move(result);
}

// The error of a call that has to fail.
template <typename Outcome>
Error ErrorOf(const Outcome& outcome) {
  if (outcome.ok()) throw std::runtime_error("the call worked, but should have failed");
  return outcome.error();
}

}  // namespace mailcell
