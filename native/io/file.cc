#include "io/file.h"

#include <fcntl.h>

#include <cerrno>

#include "io/read_error.h"

#ifdef _WIN32
#include <io.h>
#include <windows.h>

#include <filesystem>
#else
#include <unistd.h>
#endif

namespace lexitail {
namespace {

#ifdef _WIN32

int openDescriptor(const std::string& path) {
  const std::filesystem::path widePath(std::u8string(path.begin(), path.end()));
  return _wopen(widePath.c_str(), _O_RDONLY | _O_BINARY | _O_NOINHERIT);
}

int64_t readAtOffset(int descriptor, std::span<char> target, uint64_t offset) {
  OVERLAPPED position{};
  position.Offset = static_cast<DWORD>(offset);
  position.OffsetHigh = static_cast<DWORD>(offset >> 32);
  DWORD count = 0;
  const auto handle = reinterpret_cast<HANDLE>(_get_osfhandle(descriptor));
  if (ReadFile(handle, target.data(), static_cast<DWORD>(target.size()), &count, &position)) return count;
  errno = EIO;
  return GetLastError() == ERROR_HANDLE_EOF ? 0 : -1;
}

#else

int openDescriptor(const std::string& path) { return open(path.c_str(), O_RDONLY | O_CLOEXEC); }

int64_t readAtOffset(int descriptor, std::span<char> target, uint64_t offset) {
  return pread(descriptor, target.data(), target.size(), static_cast<off_t>(offset));
}

#endif

}  // namespace

File::File(const std::string& path, uint64_t size) : size_(size), descriptor_(openDescriptor(path)) {
  if (descriptor_ < 0) throw ReadError("system", errno);
}

File::~File() { close(descriptor_); }

size_t File::readBytes(uint64_t offset, std::span<char> target) const {
  size_t size = 0;
  while (size < target.size()) {
    const int64_t count = readAtOffset(descriptor_, target.subspan(size), offset + size);
    if (count == 0) break;
    if (count < 0 && errno != EINTR) throw ReadError("system", errno);
    if (count > 0) size += static_cast<size_t>(count);
  }
  return size;
}

void File::readExactly(uint64_t offset, std::span<char> target) const {
  char extra = 0;
  if (readBytes(offset, target) < target.size() ||
      (offset + target.size() == size_ && readBytes(size_, {&extra, 1}) > 0))
    throw ReadError("file changed");
}

}  // namespace lexitail
