// What keeps a mail from waiting for delayed acknowledgements. tests/bench-intake measures the
// effect.

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/text.h"
#include "tests/support/site.h"

namespace mailcell {
namespace {

TEST(MilterOnTcp, AnswersTheMtaWithoutNaglesDelay) {
  Site site;
  site.socket = fmt::format("inet:{}@127.0.0.1", ReservePort());
  site.StartPostfix();
  site.StartService("milter");
  const SmtpClient keeps_postfix_connected(site.smtp_port());

  const int milter = Descendants(site.service().pid()).at(0);
  const Fd process(static_cast<int>(syscall(SYS_pidfd_open, milter, 0)));
  std::vector<int> options;
  for (const std::string& name : Must(ListDirectory(fmt::format("/proc/{}/fd", milter)))) {
    const Fd copy(
        static_cast<int>(syscall(SYS_pidfd_getfd, process.get(), ParseInteger(name).value(), 0)));
    ASSERT_TRUE(copy.valid() || errno == EBADF) << SystemError("copy a descriptor").message;
    int on = 0;
    socklen_t size = sizeof on;
    if (getsockopt(copy.get(), IPPROTO_TCP, TCP_NODELAY, &on, &size) == 0) options.push_back(on);
  }
  EXPECT_GE(std::ranges::count(options, 1), 2) << "the listener, and Postfix's connection";
}

}  // namespace
}  // namespace mailcell
