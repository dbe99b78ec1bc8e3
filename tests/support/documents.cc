#include "tests/support/documents.h"

#include <archive.h>
#include <archive_entry.h>

#include <clocale>
#include <memory>
#include <stdexcept>

#include <fmt/core.h>

#include "base/mail/transfer_encoding.h"
#include "base/text.h"

namespace mailcell {
namespace {

std::string PdfStream(std::string_view content) {
  return fmt::format("<</Length {}>>\nstream\n{}\nendstream", content.size(), content);
}

std::string PageContent(std::string_view text) {
  std::string content = "BT /F 12 Tf 14 TL 72 770 Td\n";
  while (!text.empty()) {
    const std::string line = ReplaceAll(TakeLine(text), "\\", "\\\\");
    content += fmt::format("({}) '\n", ReplaceAll(ReplaceAll(line, "(", "\\("), ")", "\\)"));
  }
  return content + "ET";
}

struct PdfExtras {
  std::string catalog;
  std::string trailer;
  std::string object = "null";  // Number 3.
  std::string ink;
};

std::string AssemblePdf(const std::vector<std::string>& pages, const PdfExtras& extras) {
  std::vector<std::string> objects = {
      fmt::format("<</Type/Catalog/Pages 2 0 R{}>>", extras.catalog), "", extras.object};
  std::string kids;
  for (const std::string& text : pages) {
    objects.push_back(PdfStream(extras.ink + PageContent(text)));
    objects.push_back(
        fmt::format("<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents {} 0 R"
                    "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
                    objects.size()));
    kids += fmt::format("{} 0 R ", objects.size());
  }
  objects[1] = fmt::format("<</Type/Pages/Kids[{}]/Count {}>>", kids, pages.size());

  std::string pdf = "%PDF-1.4\n";
  std::string table = fmt::format("xref\n0 {}\n0000000000 65535 f \n", objects.size() + 1);
  for (std::size_t i = 0; i < objects.size(); ++i) {
    table += fmt::format("{:010} 00000 n \n", pdf.size());
    pdf += fmt::format("{} 0 obj\n{}\nendobj\n", i + 1, objects[i]);
  }
  return fmt::format("{}{}trailer\n<</Size {}/Root 1 0 R{}>>\nstartxref\n{}\n%%EOF\n", pdf, table,
                     objects.size() + 1, extras.trailer, pdf.size());
}

std::string EscapeXml(std::string_view text) {
  return ReplaceAll(ReplaceAll(text, "&", "&amp;"), "<", "&lt;");
}

constexpr std::string_view kSchemas = "http://schemas.openxmlformats.org";

std::string Relationship(std::string_view id, std::string_view type, std::string_view target) {
  return fmt::format(
      R"(<Relationship Id="{}" Type="{}/officeDocument/2006/relationships/{}" Target="{}"/>)", id,
      kSchemas, type, target);
}

std::string Relationships(std::string_view list) {
  return fmt::format(R"(<Relationships xmlns="{}/package/2006/relationships">{}</Relationships>)",
                     kSchemas, list);
}

// The first of `parts` is the main one.
std::string MakePackage(std::string_view main_type, std::vector<NamedFile> parts) {
  const std::string main_part = parts.front().name;
  parts.push_back(
      {"_rels/.rels", Relationships(Relationship("main", "officeDocument", main_part))});
  parts.insert(
      parts.begin(),
      {"[Content_Types].xml",
       fmt::format(R"(<Types xmlns="{}/package/2006/content-types"><Override PartName="/{}" )"
                   R"(ContentType="application/vnd.openxmlformats-officedocument.{}.main+xml"/>)"
                   "</Types>",
                   kSchemas, main_part, main_type)});
  return MakeZip(parts);
}

// Numbers are stored in their cells, and text in `strings`.
std::string SheetXml(const SheetRows& rows, std::vector<std::string>& strings) {
  std::string data;
  for (const std::vector<std::string>& row : rows) {
    data += "<row>";
    for (const std::string& value : row) {
      if (value.find_first_not_of("0123456789.") == std::string::npos) {
        data += fmt::format("<c><v>{}</v></c>", value);
      } else {
        data += fmt::format(R"(<c t="s"><v>{}</v></c>)", strings.size());
        strings.push_back(fmt::format("<si><t>{}</t></si>", EscapeXml(value)));
      }
    }
    data += "</row>";
  }
  return fmt::format(
      R"(<worksheet xmlns="{}/spreadsheetml/2006/main"><sheetData>{}</sheetData></worksheet>)",
      kSchemas, data);
}

la_ssize_t AppendToString(archive* /*writer*/, void* zip, const void* bytes, std::size_t size) {
  static_cast<std::string*>(zip)->append(static_cast<const char*>(bytes), size);
  return static_cast<la_ssize_t>(size);
}

}  // namespace

std::string MakePdf(std::string_view text, std::string_view ink) {
  return AssemblePdf({std::string(text)}, {.ink = std::string(ink)});
}

std::string MakePdfWithPages(const std::vector<std::string>& pages) {
  return AssemblePdf(pages, {});
}

std::string MakePdfWithFile(std::string_view text, const NamedFile& embedded) {
  return AssemblePdf(
      {std::string(text)},
      {.catalog = fmt::format(
           "/Names<</EmbeddedFiles<</Names[({0})<</Type/Filespec/F({0})/EF<</F 3 0 R>>>>]>>>>",
           embedded.name),
       .object = PdfStream(embedded.content)});
}

std::string MakeLockedPdf() {
  const std::string digest(32, 'x');
  return AssemblePdf({"locked"}, {.trailer = "/Encrypt 3 0 R/ID[(id)(id)]",
                                  .object = fmt::format(
                                      "<</Filter/Standard/V 1/R 2/P -4/O({0})/U({0})>>", digest)});
}

std::string MakeDocx(std::string_view text) {
  std::string body;
  while (!text.empty()) {
    body += fmt::format("<w:p><w:r><w:t>{}</w:t></w:r></w:p>", EscapeXml(TakeLine(text)));
  }
  return MakeDocxFromXml(body);
}

std::string MakeDocxFromXml(std::string_view body, std::vector<NamedFile> more_parts) {
  more_parts.insert(
      more_parts.begin(),
      {"word/document.xml", fmt::format(R"(<w:document xmlns:w="{}/wordprocessingml/2006/main">)"
                                        "<w:body>{}</w:body></w:document>",
                                        kSchemas, body)});
  return MakePackage("wordprocessingml.document", std::move(more_parts));
}

std::string MakeXlsx(const SheetRows& rows, const SheetRows& hidden_rows) {
  std::string sheets = R"(<sheet name="Orders" sheetId="1" r:id="a"/>)";
  std::string relationships = Relationship("s", "sharedStrings", "sharedStrings.xml") +
                              Relationship("a", "worksheet", "worksheets/sheet1.xml");
  std::vector<std::string> strings;
  std::vector<NamedFile> parts = {{"xl/workbook.xml", ""},
                                  {"xl/worksheets/sheet1.xml", SheetXml(rows, strings)}};
  if (!hidden_rows.empty()) {
    sheets += R"(<sheet name="Notes" sheetId="2" state="hidden" r:id="b"/>)";
    relationships += Relationship("b", "worksheet", "/xl/worksheets/sheet2.xml");
    parts.push_back({"xl/worksheets/sheet2.xml", SheetXml(hidden_rows, strings)});
  }
  parts.front().content = fmt::format(
      R"(<workbook xmlns="{0}/spreadsheetml/2006/main" )"
      R"(xmlns:r="{0}/officeDocument/2006/relationships"><sheets>{1}</sheets></workbook>)",
      kSchemas, sheets);
  parts.push_back({"xl/_rels/workbook.xml.rels", Relationships(relationships)});
  parts.push_back(
      {"xl/sharedStrings.xml", fmt::format(R"(<sst xmlns="{}/spreadsheetml/2006/main">{}</sst>)",
                                           kSchemas, Join(strings, ""))});
  return MakePackage("spreadsheetml.sheet", std::move(parts));
}

std::string MakeZip(const std::vector<NamedFile>& members, const std::string& password) {
  // libarchive marks names as UTF-8 only in a UTF-8 locale.
  static const auto utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const std::unique_ptr<std::remove_pointer_t<locale_t>, decltype(&uselocale)> restore(
      uselocale(utf8), uselocale);

  std::string zip;
  const std::unique_ptr<archive, decltype(&archive_write_free)> writer(archive_write_new(),
                                                                       archive_write_free);
  const auto check = [&](la_ssize_t outcome) {
    if (outcome < 0) throw std::runtime_error(archive_error_string(writer.get()));
  };
  check(archive_write_set_format_zip(writer.get()));
  check(archive_write_set_bytes_in_last_block(writer.get(), 1));
  if (!password.empty()) {
    check(archive_write_set_options(writer.get(), "zip:encryption=traditional"));
    check(archive_write_set_passphrase(writer.get(), password.c_str()));
  }
  check(archive_write_open(writer.get(), &zip, nullptr, AppendToString, nullptr));
  for (const NamedFile& member : members) {
    const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> header(archive_entry_new(),
                                                                               archive_entry_free);
    archive_entry_set_pathname(header.get(), member.name.c_str());
    archive_entry_set_mode(header.get(), AE_IFREG | 0644);
    archive_entry_set_size(header.get(), static_cast<la_int64_t>(member.content.size()));
    check(archive_write_header(writer.get(), header.get()));
    check(archive_write_data(writer.get(), member.content.data(), member.content.size()));
  }
  check(archive_write_close(writer.get()));
  return zip;
}

std::string MakeMailWithAttachments(const std::vector<NamedFile>& files, const TestMail& mail) {
  constexpr std::size_t kColumns = 76;
  std::string text = fmt::format(
      "From: {}\nTo: {}\nSubject: {}\nMIME-Version: 1.0\n"
      "Content-Type: multipart/mixed; boundary=\"=_part\"\n\n"
      "--=_part\nContent-Type: text/plain; charset=utf-8\n\n{}\n",
      mail.from, mail.to, mail.subject, mail.body);
  for (const NamedFile& file : files) {
    text += fmt::format(
        "--=_part\nContent-Type: application/octet-stream\nContent-Transfer-Encoding: base64\n"
        "Content-Disposition: attachment; filename=\"{}\"\n\n",
        file.name);
    const std::string encoded = mail::EncodeBase64(file.content);
    for (std::size_t at = 0; at < encoded.size(); at += kColumns) {
      text.append(encoded, at, kColumns).append("\n");
    }
  }
  return ReplaceAll(text + "--=_part--\n", "\n", "\r\n");
}

}  // namespace mailcell
