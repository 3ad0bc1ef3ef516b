#include "tool/system/scratch_folder.hpp"

#include "common/files.hpp"

namespace gameship {

ScratchFolder::ScratchFolder()
    : path_(os::real_path(fs::temp_directory_path()).value() / ("gameship-" + unique_word())) {
  os::create_folder(path_).value();
}

ScratchFolder::~ScratchFolder() { (void)remove_tree(path_); }

}  // namespace gameship
