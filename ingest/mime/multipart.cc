#include "ingest/mime/multipart.h"

#include <algorithm>
#include <cstdint>  // mimetic's headers need it, and do not include it.
#include <string>

#include <mimetic/mimeentity.h>
#include <mimetic/parser/itparser.h>

#include "base/text.h"

namespace mailcell::ingest::mime {
namespace {

using LineParser = mimetic::IteratorParser<const char*, std::input_iterator_tag>;

std::string_view WithoutLineEnd(std::string_view text) {
  if (text.ends_with('\n')) text.remove_suffix(1);
  if (text.ends_with('\r')) text.remove_suffix(1);
  return text;
}

// mimetic's multipart parser, with two changes. It does not descend, since its recursion has no
// bound. And we find the delimiters: it would take "--b10" for "--b1", and miss one that is padded
// to more than its buffer of 4 KB.
class Splitter : private LineParser {
 public:
  Splitter(mimetic::MimeEntity& entity, std::size_t max_parts)
      : LineParser(entity), delimiter_(getBoundary()), max_parts_(max_parts) {
    iMask(mimetic::imChildParts | mimetic::imPreamble | mimetic::imEpilogue);
  }

  Multipart Split(std::string_view body) {
    m_bit = body.data();
    m_eit = body.data() + body.size();
    // Parts after the closing delimiter are read too. They come from senders that use one
    // boundary at two levels, and some mail programs show them.
    do {
      m_lastBoundary = NoBoundary;
      loadMultipart();
    } while (m_bit != m_eit);
    return std::move(pieces_);
  }

 private:
  // mimetic calls this for the preamble and for each part.
  void copy_until_boundary(mimetic::ParsingElem /*element*/) override {
    // What follows a closing delimiter is the preamble of the next round.
    if (m_lastBoundary == ClosingBoundary) return;
    const bool is_part = m_lastBoundary == Boundary;
    pieces_.reopened = pieces_.reopened || (is_part && pieces_.outside.size() > 1);
    if (is_part && pieces_.parts.size() == max_parts_) {
      pieces_.cut_short = true;
      m_bit = m_eit;
      return;
    }
    (is_part ? pieces_.parts : pieces_.outside).push_back(TakePiece(is_part));
  }

  std::string_view TakePiece(bool is_part) {
    const char* const start = m_bit;
    while (m_bit != m_eit) {
      const char* const line = m_bit;
      m_bit = std::find_if(line, m_eit, [this](char c) { return isnl(c); });
      m_lastBoundary = KindOf({line, m_bit});
      if (m_bit != m_eit) m_bit += m_eit - m_bit > 1 && isnl(m_bit[0], m_bit[1]) ? 2 : 1;
      if (m_lastBoundary == ClosingBoundary && !is_part) continue;
      if (m_lastBoundary != NoBoundary) return WithoutLineEnd({start, line});
    }
    return {start, m_eit};
  }

  BoundaryType KindOf(std::string_view line) const {
    if (!line.starts_with(delimiter_)) return NoBoundary;
    const std::string_view rest = Trim(line.substr(delimiter_.size()));
    if (rest.empty()) return Boundary;
    return rest == "--" ? ClosingBoundary : NoBoundary;
  }

  std::string delimiter_;
  std::size_t max_parts_;
  Multipart pieces_;
};

}  // namespace

Multipart SplitMultipart(std::string_view body, std::string_view boundary, std::size_t max_parts) {
  mimetic::MimeEntity entity;
  entity.header().contentType().param("boundary", std::string(boundary));
  return Splitter(entity, max_parts).Split(body);
}

}  // namespace mailcell::ingest::mime
