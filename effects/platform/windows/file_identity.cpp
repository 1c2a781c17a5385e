#include "platform/file_identity.hpp"

#include "platform/windows/win32.hpp"

namespace demoscope {

std::optional<FileIdentity> identity_of(const std::filesystem::path& path) {
  const win32::Handle file = win32::open_shared(path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
  BY_HANDLE_FILE_INFORMATION about{};
  if (!file || GetFileInformationByHandle(file.get(), &about) == 0) return std::nullopt;
  return FileIdentity{about.dwVolumeSerialNumber,
                      std::uint64_t{about.nFileIndexHigh} << 32 | about.nFileIndexLow};
}

}  // namespace demoscope
