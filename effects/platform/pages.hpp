// Memory straight from the system, for a large block of which little is used. It costs nothing
// until it is touched, whatever the allocator would have done to it: a sanitizer's marks all of it.
#pragma once

#include <cstddef>

namespace demoscope {

/// Throws `std::bad_alloc`.
void* take_pages(std::size_t bytes);
void give_back_pages(void* pages, std::size_t bytes);

}  // namespace demoscope
