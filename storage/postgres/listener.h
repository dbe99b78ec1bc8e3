// Wake-ups between hosts, by LISTEN and NOTIFY.
#pragma once

#include <memory>
#include <thread>

#include "storage/postgres/connection.h"

namespace mailcell::storage::postgres {

std::string ChannelFor(Work work);

// Also rings when it loses its connection and when it has a new one, since it may have missed
// something.
class PostgresListener {
 public:
  // Listens before it returns, unless the server is away.
  static Result<std::unique_ptr<PostgresListener>> Start(const StorageSettings& settings,
                                                         Work work);
  PostgresListener(const PostgresListener&) = delete;
  PostgresListener& operator=(const PostgresListener&) = delete;
  ~PostgresListener();

  // See Part::Watch.
  Result<Fd> Bell() const;

 private:
  PostgresListener(StorageSettings settings, Work work)
      : settings_(std::move(settings)), work_(work) {}
  bool Connect();
  void Listen();

  const StorageSettings settings_;
  const Work work_;
  Fd bell_;
  Fd stop_;
  std::unique_ptr<PostgresConnection> connection_;
  std::jthread thread_;
};

}  // namespace mailcell::storage::postgres
