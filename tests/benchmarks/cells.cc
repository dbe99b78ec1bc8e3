// What it costs to get a cell: by a boot, a restore or a fork.

#include <thread>

#include "base/crypto.h"
#include "base/process.h"
#include "sandbox/cell_factory.h"
#include "sandbox/channel.h"
#include "sandbox/rehearsal.h"
#include "sandbox/vmm/drivers.h"
#include "tests/benchmarks/measures.h"
#include "tests/support/documents.h"
#include "triage/detonation.h"

namespace mailcell {
namespace {

constexpr std::size_t kRestores = 100;
constexpr std::size_t kForks = 20;

struct BareTemplate {
  sandbox::vmm::Snapshot snapshot;
  double boot_ms = 0;
};

// Made as a cell's is.
Result<BareTemplate> MakeBareTemplate(const sandbox::SandboxSettings& sandbox,
                                      const sandbox::vmm::VirtualHardware& hardware) {
  ASSIGN_OR_RETURN(const auto vmm, sandbox::vmm::MakeQemuDriver(sandbox));
  ASSIGN_OR_RETURN(const sandbox::image::Image image, sandbox::image::FindImage(sandbox.image_dir));
  ASSIGN_OR_RETURN(const sandbox::image::ImageFiles files, sandbox::image::LoadImage(image));
  const Stopwatch watch;
  const Deadline deadline = DeadlineAfter(std::chrono::minutes(10));
  ASSIGN_OR_RETURN(const auto vm, vmm->Boot(hardware, files.kernel, files.initrd, deadline));
  RETURN_IF_ERROR(sandbox::WakeGuest(vm->machine(), deadline));
  BareTemplate bare{.boot_ms = watch.ElapsedMs()};
  RETURN_IF_ERROR(sandbox::Rehearse(vm->machine(), deadline));
  std::this_thread::sleep_for(std::chrono::seconds(1));
  ASSIGN_OR_RETURN(bare.snapshot, vm->Save(deadline));
  return bare;
}

// A cell's QEMU and guest, with no jail and no network.
Result<double> BareRestoreMs(const std::vector<std::string>& argv,
                             const sandbox::vmm::Snapshot& snapshot) {
  const Stopwatch watch;
  ASSIGN_OR_RETURN(const sandbox::vmm::Snapshot from, sandbox::vmm::OpenForQemu(snapshot));
  ASSIGN_OR_RETURN(const FdPair console, MakeSocketPair());
  ASSIGN_OR_RETURN(FdPair channel, MakeSocketPair());
  ASSIGN_OR_RETURN(const Process qemu,
                   Process::Start({.argv = argv,
                                   .fds = {-1, console.theirs.get(), console.theirs.get(), -1,
                                           channel.theirs.get(), -1, from.memory.get(), -1,
                                           from.devices.get()}}));
  channel.theirs.Close();
  const std::string entropy = RandomBytes(64);
  RETURN_IF_ERROR(WriteAll(channel.ours.get(),
                           EncodeFrameHeader({FrameType::kWake, entropy.size()}) + entropy));
  ASSIGN_OR_RETURN(const std::string answer,
                   ReadUpTo(channel.ours.get(), kFrameHeaderBytes + kProtocolVersion.size()));
  if (!answer.ends_with(kProtocolVersion))
    return Fail(Code::kFailed, "the bare QEMU gave no answer");
  return watch.ElapsedMs();
}

// As between two mails: the kernel has finished with the last VMM.
void LetTheKernelTidyUp() { std::this_thread::sleep_for(Duration(30)); }

}  // namespace

Status MeasureRestores(const BenchPlan& plan) {
  ASSIGN_OR_RETURN(const app::Config config, plan.Configure());
  ASSIGN_OR_RETURN(const auto factory, sandbox::CellFactory::Open(config.sandbox));
  const sandbox::vmm::VirtualHardware& hardware = factory->hardware();
  const sandbox::vmm::VirtualHardware plain{hardware.accel, hardware.memory_bytes};
  ASSIGN_OR_RETURN(const BareTemplate bare_template, MakeBareTemplate(config.sandbox, plain));
  ASSIGN_OR_RETURN(const auto argv, sandbox::vmm::QemuRestoreCommand(config.sandbox, plain));
  fmt::print("{} cores, {} with {}, {} TAP\n", std::thread::hardware_concurrency(),
             Name(config.sandbox.vmm), Name(hardware.accel), hardware.network ? "a" : "no");

  std::vector<double> ours;
  std::vector<double> bare;
  while (ours.size() < kRestores) {
    {
      ASSIGN_OR_RETURN(const sandbox::OpenCell cell, factory->MakeCell());
      ours.push_back(cell.info().restore_ms);
    }
    LetTheKernelTidyUp();
    ASSIGN_OR_RETURN(bare.emplace_back(), BareRestoreMs(argv, bare_template.snapshot));
    LetTheKernelTidyUp();
  }

  fmt::print(
      "restore    p50 {:.1f} ms, p99 {:.1f} ms; bare QEMU {:.1f} ms; {:.2f}x; a cold boot {:.1f} "
      "s\n",
      Percentile(ours, 50), Percentile(ours, 99), Percentile(bare, 50),
      Percentile(ours, 50) / Percentile(bare, 50), bare_template.boot_ms / 1000);
  return {};
}

Status MeasureForks(const BenchPlan& plan) {
  ASSIGN_OR_RETURN(app::Config config, plan.Configure());
  config.sandbox.forks = true;
  ASSIGN_OR_RETURN(const auto factory, sandbox::CellFactory::Open(config.sandbox));
  for (const auto& [kind, mail] :
       {std::pair("text", MakeMailWithAttachments({})),
        std::pair("a PDF", MakeMailWithAttachments({{"invoice.pdf", InvoicePdf()}}))}) {
    std::vector<double> fresh;
    std::vector<double> saves;
    std::vector<double> forks;
    while (forks.size() < kForks) {
      const Stopwatch detonating;
      ASSIGN_OR_RETURN(sandbox::OpenCell cell, factory->MakeCell());
      ASSIGN_OR_RETURN(triage::Detonation done,
                       triage::Detonate(std::move(cell), config.sandbox, {}, mail));
      fresh.push_back(detonating.ElapsedMs());
      const Stopwatch forking;
      ASSIGN_OR_RETURN(const sandbox::SavedCell saved, done.cell.Save());
      saves.push_back(forking.ElapsedMs());
      ASSIGN_OR_RETURN(const sandbox::SealedCell copy, saved.Fork());
      forks.push_back(forking.ElapsedMs());
    }
    fmt::print(
        "fork       {}: p50 {:.0f} ms, of which {:.0f} to save; a fresh detonation {:.0f} ms; "
        "{:.2f}x\n",
        kind, Percentile(forks, 50), Percentile(saves, 50), Percentile(fresh, 50),
        Percentile(forks, 50) / Percentile(fresh, 50));
  }
  return {};
}

}  // namespace mailcell
