#pragma once

#include <vector>

#include "base/protocol/broker.h"
#include "ingest/agent/case_file.h"

namespace mailcell::ingest::agent {

// The passages, at most two, that answer what the mail asks. They must fit better if the model is
// `unsure` what kind of mail it is.
std::vector<Passage> FindAnswers(const CaseFile& file, bool unsure, Broker& broker);

}  // namespace mailcell::ingest::agent
