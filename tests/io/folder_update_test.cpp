#include "plasmob/io/folder_update.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>

#include "plasmob/io/output_file.hpp"
#include "support/catch.hpp"
#include "support/refusal.hpp"
#include "support/temp_folder.hpp"

namespace plasmob::testing {
namespace {
namespace fs = std::filesystem;

void stage(FolderUpdate& update, std::string_view name, std::string_view bytes) {
    OutputFile file(update.stage(name));
    file.write(bytes);
    file.commit();
}

/// `name=bytes ` for each file.
std::string content_of(const TempFolder& folder) {
    std::string text;
    for (const auto& name : folder.names()) text += name + "=" + folder.read(name) + " ";
    return text;
}

/// The signal that ended a process which ran `action`, or 0.
template <class Action>
int signal_that_ends(const Action& action) {
    const pid_t child = fork();
    if (child == 0) {
        action();
        _exit(0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}
}  // namespace

TEST_CASE("a folder changes whole or not at all", "[io][folder]") {
    const TempFolder folder;
    for (const auto* name : {"a", "gone", "other"}) folder.write(name, "old");
    fs::permissions(folder.path("a"), fs::perms(0660));
    const std::string before = content_of(folder);
    const auto change = [](FolderUpdate& update) {
        stage(update, "a", "new");
        stage(update, "b", "new");
        update.remove("gone");
    };
    const std::string after = "a=new b=new other=old ";

    SECTION("on commit") {
        FolderUpdate update(folder.path("."));
        change(update);
        CHECK(folder.read("a") == "old");
        CHECK(read_file(update.current("a")) == "new");
        CHECK(read_file(update.current("other")) == "old");
        update.commit();
        CHECK(content_of(folder) == after);
        CHECK(fs::status(folder.path("a")).permissions() == fs::perms(0660));
    }
    SECTION("after an error before the commit, or in the middle of it") {
        const bool commits = GENERATE(false, true);
        {
            FolderUpdate update(folder.path());
            change(update);
            update.stage("other");
            stage(update, "last", "new");
            if (commits) CHECK(holds(refusal_of([&] { update.commit(); }), "other: No such file"));
        }
        CHECK(content_of(folder) == before);
    }
    SECTION("after a signal") {
        CHECK(signal_that_ends([&] {
                  FolderUpdate update(folder.path());
                  change(update);
                  std::raise(SIGALRM);
              }) == SIGALRM);
        CHECK(content_of(folder) == before);
    }
    SECTION("a signal waits for the renaming") {
        CHECK(signal_that_ends([&] {
                  const UnfinishedFile file(folder.path());
                  std::ofstream(file.path()) << "new";
                  const SignalPause pause;
                  std::raise(SIGALRM);
                  fs::rename(file.path(), folder.path("a"));
              }) == SIGALRM);
        CHECK(folder.read("a") == "new");
    }
}

TEST_CASE("a folder's update follows a link to the folder, and none out of it", "[io][folder]") {
    const TempFolder folder;
    folder.write("shipped/a", "old");
    fs::create_directories(folder.path("real/inner"));
    fs::create_symlink("../shipped/a", folder.path("real/a"));
    fs::create_symlink("real", folder.path("link"));
    FolderUpdate update(folder.path("link"));
    stage(update, "a", "new");
    CHECK(holds(refusal_of([&] { update.stage("inner"); }), "Is a directory"));
    update.commit();
    CHECK(fs::is_symlink(folder.path("link")));
    CHECK(folder.read("real/a") == "new");
    CHECK(folder.read("shipped/a") == "old");
}

TEST_CASE("an abandoned update leaves no new folder", "[io][folder]") {
    const TempFolder folder;
    {
        FolderUpdate update(folder.path("new"));
        stage(update, "a", "new");
    }
    CHECK(folder.names().empty());
}
}  // namespace plasmob::testing
