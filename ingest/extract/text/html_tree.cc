#include "ingest/extract/text/html_tree.h"

#include <cstdlib>
#include <new>

namespace mailcell::ingest::extract::text {
namespace {

constexpr std::size_t kMaxTreeBytes = 128 << 20;

}  // namespace

HtmlTree::HtmlTree(std::string_view html) {
  GumboOptions options = kGumboDefaultOptions;
  options.allocator = Allocate;
  options.deallocator = Free;
  options.userdata = this;
  options.max_errors = 0;  // Each would hold a copy of the stack of open elements.
  // gumbo cannot be told that an allocation failed. The jump passes only its C frames, and all
  // that they hold is in the ring.
  if (setjmp(out_of_memory_) != 0) return;
  document_ = gumbo_parse_with_options(&options, html.data(), html.size())->document;
}

HtmlTree::~HtmlTree() {
  while (blocks_.next != &blocks_) Free(this, blocks_.next + 1);
}

void* HtmlTree::Allocate(void* tree, std::size_t size) {
  auto& self = *static_cast<HtmlTree*>(tree);
  size += sizeof(Block);
  void* memory = self.bytes_ + size > kMaxTreeBytes ? nullptr : std::malloc(size);
  if (memory == nullptr) std::longjmp(self.out_of_memory_, 1);
  auto* block = new (memory) Block{&self.blocks_, self.blocks_.next, size};
  block->previous->next = block->next->previous = block;
  self.bytes_ += size;
  return block + 1;
}

void HtmlTree::Free(void* tree, void* memory) {
  if (memory == nullptr) return;
  Block* block = static_cast<Block*>(memory) - 1;
  block->previous->next = block->next;
  block->next->previous = block->previous;
  static_cast<HtmlTree*>(tree)->bytes_ -= block->size;
  std::free(block);
}

}  // namespace mailcell::ingest::extract::text
