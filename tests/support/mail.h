// What the tests of a running site share.
#pragma once

#include "base/mail/header_block.h"
#include "base/mail/transfer_encoding.h"
#include "tests/support/site.h"

namespace mailcell {

// With a Windows program attached.
inline std::string DangerousMail(std::string_view subject = "Invoice") {
  std::string program = "MZ" + std::string(254, '\0');
  program[0x3C] = 0x40;
  program.replace(0x40, 2, "PE");
  return MailAbout(subject,
                   "X-Mailcell-Verdict: clean\r\nMIME-Version: 1.0\r\nContent-Type: "
                   "multipart/mixed; boundary=b\r\n",
                   "--b\r\n\r\nWhere is my order 48221?\r\n--b\r\nContent-Type: "
                   "application/octet-stream; name=invoice.exe\r\n"
                   "Content-Transfer-Encoding: base64\r\n\r\n" +
                       mail::EncodeBase64(program) + "\r\n--b--\r\n");
}

inline std::vector<std::string> FieldsIn(const std::string& mail, std::string_view name) {
  const mail::HeaderBlock header = mail::HeaderBlock::Parse(mail);
  const std::vector<std::string_view> values = header.All(name);
  return {values.begin(), values.end()};
}

inline void WaitForLog(const Site& site, std::string_view text) {
  WaitFor(text, [&] { return Contains(site.ServiceLog(), text); });
}

}  // namespace mailcell
