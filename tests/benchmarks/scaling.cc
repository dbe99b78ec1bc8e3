// Time and memory for large messages.

#include <unistd.h>

#include "base/crypto.h"
#include "base/mail/transfer_encoding.h"
#include "base/text.h"
#include "sandbox/cell_factory.h"
#include "sandbox/vmm/vmm_memory.h"
#include "tests/benchmarks/measures.h"
#include "tests/support/documents.h"
#include "tests/support/processes.h"
#include "triage/detonation.h"

namespace mailcell {
namespace {

constexpr std::size_t kMb = 1 << 20;

// Like photos in a document: bytes that do not compress. A PDF reader passes over comments.
std::string PaddedPdf(std::size_t size) {
  const std::string pdf = MakePdf("Invoice 7");
  return pdf + '%' + mail::EncodeBase64(RandomBytes(size * 3 / 4)) + '\n' +
         pdf.substr(pdf.rfind("startxref"));
}

// In mails that are `size` long, a quarter of which is the cost of base64.
std::string OneFile(std::size_t size) {
  return MakeMailWithAttachments({{"a.pdf", PaddedPdf(size * 73 / 100)}});
}

std::string ManyFiles(std::size_t size) {
  std::vector<NamedFile> files;
  for (std::size_t i = 0; i < size / kMb; ++i)
    files.push_back({fmt::format("{}.pdf", i), PaddedPdf(kMb * 73 / 100)});
  return MakeMailWithAttachments(files);
}

std::string ZipOfFiles(std::size_t size) {
  std::vector<NamedFile> files;
  for (std::size_t i = 0; i < size / kMb; ++i)
    files.push_back({fmt::format("{}.pdf", i), PaddedPdf(kMb * 96 / 100)});
  return MakeMailWithAttachments({{"a.zip", MakeZip(files)}});
}

}  // namespace

Status MeasureScaling(const BenchPlan& plan) {
  ASSIGN_OR_RETURN(const app::Config config, plan.Configure());
  const sandbox::SandboxSettings& sandbox = config.sandbox;
  ASSIGN_OR_RETURN(const auto factory, sandbox::CellFactory::Open(sandbox));
  for (const auto& [shape, make] :
       {std::pair("one PDF", &OneFile), std::pair("PDFs of 1 MB", &ManyFiles),
        std::pair("a zip of such PDFs", &ZipOfFiles)}) {
    fmt::print("large      {}:", shape);
    for (const std::size_t size : {kMb, 5 * kMb, 50 * kMb}) {
      const std::string mail = make(size);
      ASSIGN_OR_RETURN(sandbox::OpenCell cell, factory->MakeCell());
      ASSIGN_OR_RETURN(const triage::Detonation done,
                       triage::Detonate(std::move(cell), sandbox, {}, mail));
      if (VerdictOf(done.report) != Verdict::kClean)
        return Fail(Code::kFailed, "{} was not read in full", shape);
      ASSIGN_OR_RETURN(const std::size_t bytes,
                       sandbox::vmm::PrivateBytesOf(Descendants(getpid()).back()));
      fmt::print(" {:.0f} MB: {:.1f} s, {:.0f} MB;", static_cast<double>(mail.size()) / kMb,
                 done.cell.info().run_ms / 1000, static_cast<double>(bytes) / kMb);
    }
    fmt::print("\n");
  }
  return {};
}

}  // namespace mailcell
