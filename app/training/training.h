#pragma once

#include <string_view>
#include <vector>

#include "app/training/examples.h"
#include "base/classifier/model.h"
#include "base/result.h"

namespace mailcell::app::training {

// Fits one linear support vector machine for each label, and calibrates the confidence by
// cross-validation. The same examples in the same order give the same model.
// liblinear draws on the process-wide rand(), so train on one thread at a time.
Result<classifier::Model> TrainModel(const std::vector<Example>& examples,
                                     std::string_view language);

}  // namespace mailcell::app::training
