// Finds the operator's records that a mail is about.
#pragma once

#include <vector>

#include "base/protocol/broker.h"
#include "ingest/agent/case_file.h"

namespace mailcell::ingest::agent {

// Runs each look-up whose arguments are among the facts. If one of its rows is the one that the
// mail is about, adds its columns to the facts as "lookup.column". `needs_an_order` is whether a
// mail that names no order may be taken to be about one.
void AddRecords(const std::vector<Signature>& lookups, bool needs_an_order, Broker& broker,
                CaseFile& file);

}  // namespace mailcell::ingest::agent
