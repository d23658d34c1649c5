// The variables through which other programs find softwarp. All are set in this process, for those
// that it starts or becomes.
#pragma once

#include <string>

namespace softwarp::cli {

/// Puts `entry` first in a variable that is a list with colons.
void prependTo(const char *variable, const std::string &entry);

/// Makes the loader find softwarp's libraries.
void offerLibraries();

/// The same, and makes builds take softwarp for their CUDA toolkit.
void offerToolkit();

} // namespace softwarp::cli
