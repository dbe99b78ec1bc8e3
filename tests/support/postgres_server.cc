#include "tests/support/postgres_server.h"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "base/host/accounts.h"
#include "base/host/http.h"
#include "base/text.h"

namespace mailcell {
namespace {

using namespace std::chrono_literals;

std::string FindPrograms() {
  if (const char* folder = std::getenv("MAILCELL_TEST_POSTGRES")) return folder + std::string("/");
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
    const host::Account nobody = host::FindAccount("nobody").value();
    if (chown(folder.c_str(), nobody.uid, nobody.gid) != 0) Must(SystemError("chown", folder));
    command.argv.insert(command.argv.end(),
                        {fmt::format("--reuid={}", nobody.uid),
                         fmt::format("--regid={}", nobody.gid), "--clear-groups"});
  }
  command.argv.insert(command.argv.end(), argv.begin(), argv.end());
  return command;
}

}  // namespace

PostgresServer::PostgresServer(PostgresOptions options)
    : options_(std::move(options)), programs_(FindPrograms()) {
  const std::string& folder = folder_.path();
  if (const PostgresServer* primary = options_.standby_of) {
    Must(OutputOf(
        Unprivileged(folder, {programs_ + "pg_basebackup", "--no-sync", "--checkpoint=fast",
                              "--write-recovery-conf", "-d", primary->Url(), "-D", "data"})));
  } else {
    Must(OutputOf(Unprivileged(folder, {programs_ + "initdb", "--no-sync", "--locale=C.UTF-8", "-U",
                                        kSuperuser, "-D", "data"})));
  }
  Must(ReplaceFile(folder + "/data/pg_hba.conf",
                   fmt::format("local all,replication {} trust\nlocal all all scram-sha-256\n"
                               "hostssl all all all scram-sha-256\n",
                               kSuperuser)));
  if (!options_.address.empty()) {
    Must(OutputOf(Unprivileged(
        folder, {"openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256",
                 "-nodes", "-subj", "/CN=" + options_.address, "-addext",
                 "subjectAltName=IP:" + options_.address, "-keyout", "data/server.key", "-out",
                 "data/server.crt"})));
    options_.settings.emplace_back("ssl=on");
  }
  Start();
}

void PostgresServer::Start() {
  const std::string& folder = folder_.path();
  const Fd log = Must(OpenFile(folder + "/log", O_WRONLY | O_CREAT | O_APPEND, 0600));
  Command command =
      Unprivileged(folder, {programs_ + "postgres", "-D", "data", "-k", folder, "-F", "-p",
                            std::to_string(options_.port), "--listen_addresses=" + options_.address,
                            "--shared_buffers=16MB"});
  for (const std::string& setting : options_.settings) command.argv.push_back("--" + setting);
  command.argv.insert(command.argv.begin(), options_.prefix.begin(), options_.prefix.end());
  command.fds = {-1, log.get(), log.get()};
  server_.emplace(Must(Process::Start(command)));
  const Deadline deadline = DeadlineAfter(2min);
  while (!TrySql("", "postgres").ok()) {
    if (server_->WaitUntil(DeadlineAfter(20ms)) || Deadline::clock::now() > deadline) {
      throw std::runtime_error("PostgreSQL did not start: " + Must(ReadFile(folder + "/log")));
    }
  }
}

PostgresServer::~PostgresServer() {
  if (server_) Crash();
}

void PostgresServer::Crash() {
  server_->Signal(SIGQUIT);
  server_->Wait();
  server_.reset();
}

std::string PostgresServer::Url(std::string_view user, std::string_view database) const {
  return fmt::format("postgresql://{}@/{}?host={}&port={}", user, database,
                     host::EncodeForUrl(folder_.path()), options_.port);
}

std::string PostgresServer::TlsUrl(std::string_view user, std::string_view database) const {
  return fmt::format("postgresql://{}@{}:{}/{}?sslrootcert={}", user, options_.address,
                     options_.port, database, host::EncodeForUrl(Path("data/server.crt")));
}

Result<std::string> PostgresServer::TrySql(std::string_view script,
                                           std::string_view database) const {
  ASSIGN_OR_RETURN(const Output output,
                   RunCommand({.argv = {programs_ + "psql", "-XqAt", "-vON_ERROR_STOP=1",
                                        Url(kSuperuser, database)}},
                              script, 2min));
  if (!output.exit.succeeded()) return Error{Code::kFailed, output.err};
  return std::string(Trim(output.out));
}

std::string PostgresServer::Sql(std::string_view script, std::string_view database) const {
  return Must(TrySql(script, database));
}

}  // namespace mailcell
