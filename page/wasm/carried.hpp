// A page has no disk. It has only the files that were put in it.
#pragma once

#include <map>
#include <string>

#include "core/source.hpp"

namespace demoscope::page {

std::map<std::string, Bytes>& carried_files();

}  // namespace demoscope::page
