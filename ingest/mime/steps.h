// The steps of reading a mail. Only this folder includes this.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ingest/mime/entity.h"

namespace mailcell::ingest::mime {

// One text for the versions of a multipart/alternative, which come plainest first. It is the first
// that is not blank, followed by any that says something else: the plain version may be a mere
// "view this as HTML", or a decoy for filters.
std::string MergeAlternatives(const std::vector<std::string>& versions);

// Why another mail program might find other content in `entity` than we do. Empty if there is no
// reason: a mistake that all programs forgive in the same way is none.
std::string AmbiguityOf(const Entity& entity);

// The Message-IDs of mailcell's replies that `texts` name, unless they tell only of a delay or of
// a delivery (RFC 3464, 2.3.3). The host heeds them only if the header shows a bounce.
std::vector<std::string> BouncedReplies(const std::vector<std::string_view>& texts);

// Joins the lines that the sender's program wrapped (RFC 3676, 4).
std::string Unflow(std::string_view text, bool delete_space);

// The way of attaching files before MIME, which scripts and old business systems still use.
struct UuencodedFile {
  std::string_view name;
  std::string_view block;  // From its "begin" line to its end.
};

// At most `max_files` of those that stand in `text`, in order. They point into it.
std::vector<UuencodedFile> FindUuencodedFiles(std::string_view text, std::size_t max_files);

std::string DecodeUuencode(std::string_view block);

}  // namespace mailcell::ingest::mime
