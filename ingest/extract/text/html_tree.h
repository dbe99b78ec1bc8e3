#pragma once

#include <gumbo.h>

#include <csetjmp>
#include <cstddef>
#include <string_view>

namespace mailcell::ingest::extract::text {

// gumbo's tree, in memory that is bounded and that we free ourselves. gumbo frees by recursion,
// which deep markup overflows, and misnested formatting tags multiply into a huge tree.
class HtmlTree {
 public:
  // `html` is UTF-8, and must outlive this.
  explicit HtmlTree(std::string_view html);
  HtmlTree(const HtmlTree&) = delete;
  HtmlTree& operator=(const HtmlTree&) = delete;
  ~HtmlTree();

  // Null if the tree would take too much memory.
  const GumboNode* document() const { return document_; }

 private:
  struct alignas(std::max_align_t) Block {
    Block* previous;
    Block* next;
    std::size_t size;
  };

  static void* Allocate(void* tree, std::size_t size);
  static void Free(void* tree, void* memory);

  Block blocks_{&blocks_, &blocks_, 0};  // The head of a ring.
  std::size_t bytes_ = 0;
  std::jmp_buf out_of_memory_{};
  const GumboNode* document_ = nullptr;
};

}  // namespace mailcell::ingest::extract::text
