// Debian has no LZ4 for WebAssembly. Snapshots never leave the page, so these three calls can have a
// format of their own: the length of some zeros, that of the bytes after them, those bytes, and so on.
#pragma once

#include <cstdint>
#include <cstring>

inline constexpr int kPackedWord = 8;

inline int LZ4_compressBound(int size) { return size + 2 * kPackedWord; }

inline int LZ4_compress_default(const char* plain, char* packed, int size, int /*room*/) {
  const auto is_zero = [&](int at) {
    std::uint64_t word = 0;
    std::memcpy(&word, plain + at, kPackedWord);
    return word == 0;
  };
  int length = 0;
  for (int at = 0; at < size;) {
    const int start = at;
    while (at + kPackedWord <= size && is_zero(at)) at += kPackedWord;
    const int first = at;
    while (at + kPackedWord <= size && !is_zero(at)) at += kPackedWord;
    if (at + kPackedWord > size) at = size;
    const int counts[] = {first - start, at - first};
    std::memcpy(packed + length, counts, sizeof(counts));
    std::memcpy(packed + length + sizeof(counts), plain + first, at - first);
    length += int(sizeof(counts)) + at - first;
  }
  return length;
}

inline int LZ4_decompress_safe(const char* packed, char* plain, int length, int /*room*/) {
  int size = 0;
  for (int at = 0; at < length;) {
    int counts[2];
    std::memcpy(counts, packed + at, sizeof(counts));
    std::memset(plain + size, 0, counts[0]);
    std::memcpy(plain + size + counts[0], packed + at + sizeof(counts), counts[1]);
    at += int(sizeof(counts)) + counts[1];
    size += counts[0] + counts[1];
  }
  return size;
}
