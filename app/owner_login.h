#pragma once

#include <string>

#include "app/commands/command.h"

namespace mailcell::app {

// The flags with which a command takes the login that owns a shared store, so that no host's
// configuration need hold it.
class OwnerLogin {
 public:
  void Declare(commands::Arguments& arguments) {
    arguments.Value("--user", user_,
                    "Log in to PostgreSQL as this user, and not as the one in storage.url");
    arguments.Path("--password-file", password_file_,
                   "Holds that user's password; else ~/.pgpass or PGPASSWORD does");
  }

  StorageSettings AppliedTo(StorageSettings storage) const {
    storage.user = user_;
    if (!user_.empty() || !password_file_.empty()) storage.password_file = password_file_;
    return storage;
  }

 private:
  std::string user_;
  std::string password_file_;
};

}  // namespace mailcell::app
