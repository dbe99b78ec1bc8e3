#pragma once

#include "app/doctor/examination.h"

namespace mailcell::app::doctor {

// The socket and the group of terminal reviewers.
void ExamineReviewers(const Examination& exam, const ReviewSettings& review);

}  // namespace mailcell::app::doctor
