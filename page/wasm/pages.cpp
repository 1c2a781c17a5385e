// `platform/pages.hpp` for a page, where mapped memory would be cleared byte by byte.
#include "platform/pages.hpp"

#include <new>

namespace demoscope {

constexpr std::align_val_t kPage{4096};

void* take_pages(std::size_t bytes) { return ::operator new(bytes, kPage); }

void give_back_pages(void* pages, std::size_t /*bytes*/) { ::operator delete(pages, kPage); }

}  // namespace demoscope
