#include "tests/support/postgres_server.h"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>

#include "base/accounts.h"
#include "base/http.h"
#include "base/text.h"

namespace mailcell {
namespace {

using namespace std::chrono_literals;

std::string FindPrograms() {
  const std::string versions = "/usr/lib/postgresql";
  for (const std::string& version : Must(ListDirectory(versions))) {
    std::string programs = fmt::format("{}/{}/bin/", versions, version);
    if (Exists(programs + "initdb")) return programs;
  }
  throw std::runtime_error("PostgreSQL is not installed");
}

// PostgreSQL refuses to run as root. It also ends if the test is killed.
Command Unprivileged(const std::string& folder, const std::vector<std::string>& argv) {
  Command command{.argv = {"setpriv", "--pdeathsig=QUIT"}, .directory = folder};
  if (geteuid() == 0) {
    const Account nobody = FindAccount("nobody").value();
    if (chown(folder.c_str(), nobody.uid, nobody.gid) != 0) Must(SystemError("chown", folder));
    command.argv.insert(command.argv.end(),
                        {fmt::format("--reuid={}", nobody.uid),
                         fmt::format("--regid={}", nobody.gid), "--clear-groups"});
  }
  command.argv.insert(command.argv.end(), argv.begin(), argv.end());
  return command;
}

}  // namespace

PostgresServer::PostgresServer() : programs_(FindPrograms()) {
  const std::string& folder = folder_.path();
  Must(OutputOf(Unprivileged(folder, {programs_ + "initdb", "--no-sync", "--locale=C.UTF-8", "-U",
                                      kSuperuser, "-D", "data"})));
  Must(ReplaceFile(folder + "/data/pg_hba.conf",
                   fmt::format("local all {} trust\nlocal all all scram-sha-256\n", kSuperuser)));
  const Fd log = Must(OpenFile(folder + "/log", O_WRONLY | O_CREAT, 0600));
  Command command = Unprivileged(folder, {programs_ + "postgres", "-D", "data", "-k", folder, "-F",
                                          "--listen_addresses=", "--shared_buffers=16MB"});
  command.fds = {-1, log.get(), log.get()};
  server_.emplace(Must(Process::Start(command)));
  const Deadline deadline = DeadlineAfter(2min);
  while (!TrySql("").ok()) {
    if (server_->WaitUntil(DeadlineAfter(20ms)) || Deadline::clock::now() > deadline) {
      throw std::runtime_error("PostgreSQL did not start: " + Must(ReadFile(folder + "/log")));
    }
  }
}

PostgresServer::~PostgresServer() {
  server_->Signal(SIGQUIT);
  server_->Wait();
}

std::string PostgresServer::Url(std::string_view user) const {
  return fmt::format("postgresql://{}@/postgres?host={}", user, EncodeForUrl(folder_.path()));
}

Result<std::string> PostgresServer::TrySql(std::string_view script) const {
  ASSIGN_OR_RETURN(const Output output,
                   RunCommand({.argv = {programs_ + "psql", "-XqAt", "-vON_ERROR_STOP=1", Url()}},
                              script, 2min));
  if (!output.exit.succeeded()) return Error{Code::kFailed, output.err};
  return std::string(Trim(output.out));
}

std::string PostgresServer::Sql(std::string_view script) const { return Must(TrySql(script)); }

}  // namespace mailcell
