// The web desk of a host, for as long as this lives.
#pragma once

#include <string>

#include "tests/system/released/released_host.h"

namespace mailcell::released {

class DeskLogin {
 public:
  explicit DeskLogin(const ReleasedHost& host);
  DeskLogin(const DeskLogin&) = delete;
  DeskLogin& operator=(const DeskLogin&) = delete;
  ~DeskLogin();

  // Whether a browser that has only this then gets to see the queue.
  bool AdmitsPassword(const std::string& name, const std::string& password) const;
  bool AdmitsSession(const std::string& token) const;

 private:
  std::string address_;
  Process service_;
};

}  // namespace mailcell::released
