// Small, valid files and mails for tests.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mailcell {

struct NamedFile {
  std::string name;
  std::string content;
};

// One page. `text` is ASCII, and may have several lines. `ink` is such as "0 0 1 rg ".
std::string MakePdf(std::string_view text, std::string_view ink = {});
std::string MakePdfWithPages(const std::vector<std::string>& pages);
std::string MakePdfWithFile(std::string_view text, const NamedFile& embedded);
// No password opens it.
std::string MakeLockedPdf();

// A paragraph for each line of `text`.
std::string MakeDocx(std::string_view text);
// `body` is WordprocessingML with the prefix w.
std::string MakeDocxFromXml(std::string_view body, std::vector<NamedFile> more_parts = {});

using SheetRows = std::vector<std::vector<std::string>>;
// One sheet called Orders, and if there are `hidden_rows` a hidden one called Notes.
std::string MakeXlsx(const SheetRows& rows, const SheetRows& hidden_rows = {});

// Encrypted if there is a `password`.
std::string MakeZip(const std::vector<NamedFile>& members, const std::string& password = {});

struct TestMail {
  std::string from = "buyer@example.org";
  std::string to = "support@shop.test";
  std::string subject = "Order 48221";
  std::string body = "Please see the attached.";
};

// With CRLF line ends. Every file is declared as application/octet-stream.
std::string MakeMailWithAttachments(const std::vector<NamedFile>& files, const TestMail& mail = {});

}  // namespace mailcell
