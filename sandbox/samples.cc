#include "sandbox/samples.h"

#include <libdeflate.h>

#include <vector>

#include <fmt/core.h>

#include "base/mail/transfer_encoding.h"
#include "base/text.h"

namespace mailcell::sandbox {
namespace {

constexpr std::string_view kSampleText =
    R"(From: =?utf-8?q?Zo=C3=AB_Customer?= <customer@example.org>
To: support@example.org
Subject: Order 10001
Date: Mon, 2 Mar 2026 09:00:00 +0000
MIME-Version: 1.0
Content-Type: multipart/mixed; boundary="outer"

--outer
Content-Type: multipart/alternative; boundary=inner

--inner
Content-Type: text/plain; charset=utf-8
Content-Transfer-Encoding: quoted-printable

Hello,

my order #10001 for 12.50 =E2=82=AC has not arrived yet. Where is it? The page
https://example.org/track?id=3D7 shows nothing. Please find the receipt attached.

Kind regards,
Zo=C3=AB
--inner
Content-Type: text/html; charset=iso-8859-1

<html><head><style>p { color: #222; font-size: 12px }</style></head><body>
<p>Hello,</p><div style="margin: 0">my order #10001 for 12.50 &euro; has not arrived yet.<br>
Where is it? The page <a href="https://example.org/track?id=7">https://example.org/track?id=7</a>
shows <b>nothing</b>.</div><table><tr><td>Please find the receipt attached.</td></tr></table>
<p>Kind regards,<br>Zo&euml;</p></body></html>
--inner--
--outer
Content-Type: application/pdf; name="receipt.pdf"
Content-Disposition: attachment; filename="receipt.pdf"
Content-Transfer-Encoding: base64

)";

std::string Deflated(std::string_view bytes) {
  libdeflate_compressor* compressor = libdeflate_alloc_compressor(6);
  if (compressor == nullptr) throw std::bad_alloc();
  std::string packed(libdeflate_zlib_compress_bound(compressor, bytes.size()), '\0');
  packed.resize(libdeflate_zlib_compress(compressor, bytes.data(), bytes.size(), packed.data(),
                                         packed.size()));
  libdeflate_free_compressor(compressor);
  return packed;
}

std::string SamplePdf() {
  const std::string page = Deflated(fmt::format(
      "q 0.9 g 60 700 475 24 re f Q 0.5 w 60 640 m 535 640 l S\n"
      "BT /F 16 Tf 1 0 0 1 72 760 Tm ({}) Tj /F 10 Tf 14 TL 0 -52 Td [(Item) -20000 (Amount)] TJ\n"
      "T* T* (2 x Blue mug, large) Tj 220 0 Td (EUR 12.50) Tj -220 -50 Td (Total: EUR 12.50) Tj\n"
      "T* (Invoice no. 2026-0347, paid on 2 March 2026. Thank you!) Tj ET",
      kWordsInSamplePdf));
  const std::vector<std::string> objects{
      "<</Type/Catalog/Pages 2 0 R>>",
      "<</Type/Pages/Kids[3 0 R]/Count 1>>",
      "<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R/Resources 6 0 R>>",
      fmt::format("<</Length {}/Filter/FlateDecode>>\nstream\n{}\nendstream", page.size(), page),
      "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
      "<</Font<</F 5 0 R>>>>"};
  std::string pdf = "%PDF-1.4\n";
  std::string table = fmt::format("xref\n0 {}\n0000000000 65535 f \n", objects.size() + 1);
  for (std::size_t i = 0; i < objects.size(); ++i) {
    table += fmt::format("{:010} 00000 n \n", pdf.size());
    pdf += fmt::format("{} 0 obj\n{}\nendobj\n", i + 1, objects[i]);
  }
  return fmt::format("{}{}trailer\n<</Root 1 0 R/Size {}>>\nstartxref\n{}\n%%EOF\n", pdf, table,
                     objects.size() + 1, pdf.size());
}

}  // namespace

std::string SampleMail() {
  constexpr std::size_t kLineBytes = 57;
  const std::string pdf = SamplePdf();
  std::string mail(kSampleText);
  for (std::size_t at = 0; at < pdf.size(); at += kLineBytes)
    mail += mail::EncodeBase64(pdf.substr(at, kLineBytes)) + '\n';
  return ReplaceAll(mail + "--outer--\n", "\n", "\r\n");
}

}  // namespace mailcell::sandbox
