#include <sys/statvfs.h>
#include <unistd.h>

#include <algorithm>

#include <nlohmann/json.hpp>

#include "app/command.h"
#include "app/dispatch_checks.h"
#include "app/doctor/check.h"
#include "app/mta/checks.h"
#include "approval/terminal.h"
#include "base/crypto.h"
#include "base/files.h"
#include "base/json.h"
#include "base/process.h"
#include "base/text.h"
#include "sandbox/broker.h"
#include "sandbox/cell_factory.h"
#include "sandbox/classifier_file.h"
#include "sandbox/detonation.h"
#include "sandbox/image/builder.h"
#include "storage/library/knowledge.h"
#include "storage/lookup/health.h"

namespace mailcell {
namespace {

constexpr std::uint64_t kLowDiskBytes = std::uint64_t{1} << 30;
constexpr std::string_view kSampleMail =
    "From: customer@example.org\r\nSubject: Order 10001\r\n\r\nWhere is my order 10001?\r\n";

class Doctor : public Subcommand {
 public:
  void Declare(Arguments& arguments) override { arguments.Flag("--json", json_, kJsonHelp); }

  Status Run(const std::string& config_flag) override {
    ASSIGN_OR_RETURN(const Config config, LoadConfig(config_flag));
    if (config.path.empty()) {
      Say(Health::kWarn, "config", "there is none, so only `scan` works; run `mailcell init`");
      CheckCells(config);
    } else {
      CheckConfiguration(config);
      CheckStorage(config.state_dir);
      CheckCells(config);
      if (config.milter.socket) CheckMilter(config);
      CheckReplies(config.reply);
      for (const auto& [name, outcome, is_warning] : CheckDispatch(config)) {
        if (Passed(name, outcome)) Say(is_warning ? Health::kWarn : Health::kOk, name, *outcome);
      }
      if (!config.triage.model.url.empty()) CheckModel(config);
      for (const Result<std::string>& line : CheckLookups(config.triage.lookups)) {
        if (Passed("lookup", line)) Say(Health::kOk, "lookup", *line);
      }
    }
    return healthy_ ? Status() : Error{};
  }

 private:
  // `fix` is lines of commands.
  void Say(Health health, std::string_view check, std::string_view detail,
           const std::string& fix = {}) {
    constexpr std::size_t kMargin = 17;
    healthy_ &= health != Health::kFail;
    const std::string text =
        json_
            ? DumpJsonForTerminal(
                  {{"check", check}, {"status", Name(health)}, {"detail", detail}, {"fix", fix}}) +
                  '\n'
            : fmt::format("{:<6}{:<11}", Name(health), check) +
                  Indented(detail, std::string(kMargin, ' '), TerminalColumns()).substr(kMargin) +
                  Indented(fix, "", 0);
    healthy_ &= Print(text).ok();
  }

  // Reports a failure, and returns whether there was none.
  template <typename Outcome>
  bool Passed(std::string_view check, const Outcome& outcome) {
    if (!outcome.ok()) Say(Health::kFail, check, outcome.error().message);
    return outcome.ok();
  }

  void CheckConfiguration(const Config& config) {
    if (!Passed("config", CheckMilterIsConfigured(config))) return;
    Say(Health::kOk, "config", config.path);
    for (const auto& [mailbox, drafting] : config.triage.mailboxes) {
      const Result<std::vector<std::string>> labels = CheckClassifier(drafting.classifier);
      if (!Passed("classifier", labels)) continue;
      if (!drafting.knowledge.empty()) CheckKnowledge(drafting.knowledge);
      const Result<TriageContext> context = LoadTriageContext(drafting);
      if (!Passed("templates", context)) continue;
      Say(Health::kOk, "templates",
          fmt::format("{} for {}, {}", context->templates.size(), mailbox,
                      drafting.templates.empty() ? "as shipped" : "in " + drafting.templates));
      WarnOfUnusedTemplates(*context, *labels);
    }
  }

  // The labels of the operator's model, if there is one.
  Result<std::vector<std::string>> CheckClassifier(const std::string& path) {
    if (path.empty()) return std::vector<std::string>();
    ASSIGN_OR_RETURN(const auto classifier, LoadClassifier(path));
    Say(Health::kOk, "classifier", fmt::format("{} labels in {}", classifier->labels.size(), path));
    return classifier->labels;
  }

  void CheckKnowledge(const std::string& folder) {
    const Result<KnowledgeListing> listing = ListKnowledge(folder);
    if (!Passed("knowledge", listing)) return;
    const Knowledge knowledge = ReadKnowledge(folder, *listing);
    Say(knowledge.entries.empty() ? Health::kWarn : Health::kOk, "knowledge",
        fmt::format("{} passages in {}", knowledge.entries.size(), folder));
    for (const std::string& problem : knowledge.problems) Say(Health::kWarn, "knowledge", problem);
  }

  void WarnOfUnusedTemplates(const TriageContext& context, const std::vector<std::string>& labels) {
    std::vector<std::string> known;
    known.reserve(labels.size());
    for (const std::string& label : labels) known.push_back(ToLower(label) + ".txt");
    for (const EmbeddedFile& file : ShippedTemplates()) known.emplace_back(file.name);
    for (const auto& [category, text] : context.templates) {
      const std::string name = category + ".txt";
      if (std::ranges::count(known, name) > 0) continue;
      Say(Health::kWarn, "templates",
          fmt::format("{} is never used; did you mean {}?", name, Nearest(name, known)));
    }
  }

  void CheckStorage(const std::string& state_dir) {
    std::string existing = state_dir;
    while (!Exists(existing)) existing = DirectoryOf(existing);
    const auto store = Store::Open(state_dir, Store::IfMissing::kFail);
    if (!store.ok() && store.error().code == Code::kNotFound) {
      if (access(existing.c_str(), W_OK) != 0) {
        return Say(Health::kFail, "storage", SystemError("write to", existing).message);
      }
      Say(Health::kOk, "storage", store.error().message);
    } else {
      if (!Passed("storage", store)) return;
      const Result<AuditHead> head = (*store)->VerifyAudit();
      if (!Passed("storage", head)) return;
      Say(Health::kOk, "storage",
          fmt::format("{}, with {} intact audit entries", state_dir, head->entries));
    }
    if (struct statvfs disk{}; statvfs(existing.c_str(), &disk) == 0) {
      const std::uint64_t free = disk.f_bavail * disk.f_frsize;
      Say(free < kLowDiskBytes ? Health::kWarn : Health::kOk, "disk",
          FormatSize(free) + " free; when it runs out, mail is deferred");
    }
  }

  // Takes a mail through a real cell, which also proves QEMU, the namespaces, the jail and the YARA
  // rules.
  static Result<CellInfo> TryCell(CellFactory& factory, const SandboxSettings& sandbox) {
    ASSIGN_OR_RETURN(const Rules rules, LoadRules(sandbox));
    ASSIGN_OR_RETURN(OpenCell open, factory.MakeCell());
    ASSIGN_OR_RETURN(Detonation done, Detonate(std::move(open), sandbox, rules, kSampleMail));
    if (!done.report.unread.empty()) return Fail(Code::kFailed, "{}", done.report.unread);
    HostBroker grants_nothing({}, Unrecorded, done.cell.deadline());
    RETURN_IF_ERROR(done.cell.Triage({}, grants_nothing));
    return done.cell.info();
  }

  void CheckCells(const Config& config) {
    const Result<Image> image = FindImage(config.sandbox.image_dir);
    if (!Passed("image", image) || !Passed("image", LoadImage(*image))) return;
    const Result<std::string> guest = ReadFile(ShippedGuestProgram());
    if (guest.ok() && Sha256Hex(*guest) != image->guest_sha256) {
      Say(Health::kWarn, "image",
          "it holds another build of the guest; run `mailcell image build`");
    } else {
      Say(Health::kOk, "image",
          fmt::format("Linux {}, in {}", image->kernel_release, image->directory));
    }

    const auto opened = CellFactory::Open(config.sandbox);
    if (!Passed("cell", opened)) return;
    CellFactory& factory = **opened;
    const Result<CellInfo> cell = TryCell(factory, config.sandbox);
    if (!Passed("cell", cell)) return;
    Say(Health::kOk, "cell",
        fmt::format("restored in its jail in {:.0f} ms, and triaged a mail in {:.0f} ms",
                    cell->restore_ms, cell->run_ms));
    if (factory.why_no_kvm().empty()) {
      Say(Health::kOk, "kvm", "cells run under KVM");
    } else {
      Say(Health::kWarn, "kvm",
          fmt::format("cells are emulated ({}). That is slower, and leaves more to the jail",
                      factory.why_no_kvm()));
    }
    if (factory.why_no_network().empty()) {
      Say(Health::kOk, "network", "each cell has a namespace and a TAP of its own, with no uplink");
    } else {
      Say(Health::kWarn, "network", "cells have no network at all: " + factory.why_no_network());
    }
  }

  void CheckMilter(const Config& config) {
    const MilterSocket& socket = *config.milter.socket;
    const Status listening = socket.Probe();
    if (listening.ok()) {
      Say(Health::kOk, "milter", "listening on " + socket.ForLibmilter());
    } else {
      Say(Health::kWarn, "milter", listening.error().message + "; is `mailcell serve` running?");
    }
    for (const Check& check : CheckMta(config, std::chrono::seconds(8))) {
      Say(check.health, check.name, check.detail, check.fix);
    }
  }

  void CheckModel(const Config& config) {
    const ModelSettings& model = config.triage.model;
    const Result<std::string> report = ProbeModel(model);
    if (Passed("model", report)) Say(Health::kOk, "model", *report);
    if (model.time > config.sandbox.deadline) {
      Say(Health::kWarn, "model", "sandbox.deadline ends a cell before model.time is up; raise it");
    }
  }

  void CheckReplies(const ReplySettings& reply) {
    if (!reply.sendmail.empty()) {
      const bool found = FindProgram(reply.sendmail).has_value();
      return Say(found ? Health::kOk : Health::kFail, "reply",
                 (found ? "by " : "cannot run ") + reply.sendmail);
    }
    const Status reached = ProbeSmtp(reply.smtp);
    Say(reached.ok() ? Health::kOk : Health::kFail, "reply",
        reply.smtp.url + (reached.ok() ? " answers" : ": " + reached.error().message));
  }

  bool json_ = false;
  bool healthy_ = true;
};

}  // namespace

std::unique_ptr<Subcommand> MakeDoctor() { return std::make_unique<Doctor>(); }

}  // namespace mailcell
