#pragma once

#include <optional>
#include <set>
#include <string>

#include "base/files.h"
#include "ingest/agent/loop/agent_loop.h"
#include "ingest/agent/loop/shell.h"
#include "ingest/agent/loop/step.h"

namespace mailcell::ingest::agent::loop {

// Carries out a model's steps. It judges none of them: the host refuses and records.
class Toolbox {
 public:
  // Both must outlive it.
  Toolbox(const Assignment& assignment, Broker& broker)
      : assignment_(&assignment), broker_(&broker) {}

  // A tool's failure is a result, for the model to read. Fails only if the audit log does.
  Result<ToolResult> Use(const Step& step, std::size_t max_bytes);

  void Remember(const std::vector<Passage>& passages);
  bool HasShown(const std::string& passage_id) const { return shown_.contains(passage_id); }

 private:
  Result<ToolResult> Run(const Step& step, std::size_t max_bytes);
  Result<ToolResult> Read(const Step& step, std::size_t max_bytes) const;

  const Assignment* assignment_;
  Broker* broker_;
  std::optional<TemporaryDirectory> folder_;  // Made for the first shell command.
  std::set<std::string> shown_;
};

}  // namespace mailcell::ingest::agent::loop
