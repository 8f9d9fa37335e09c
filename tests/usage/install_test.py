"""The installed tree and the packages."""

import re

from installation import BUILD, UsageTest, prefix

COMPLETE = """
source "$1"
shift
compopt() { COMPREPLY+=("<$2>"); }
COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
$(complete -p plasmob | cut -d ' ' -f 3) plasmob "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}" || true
echo "${COMPREPLY[*]}"
"""


class Install(UsageTest):
    def check_works(self, program: str, place: str) -> None:
        expected = self.shell('"$1" mob examples/contigs.fa', BUILD / "plasmob")
        self.assertIn("\tMOBF\t", expected)
        self.assertEqual(self.shell('"$1" mob examples/contigs.fa', program, homeless=True), expected)
        self.assertIn(f"models: {place}/share/plasmob/models\n",
                      self.shell('"$1" info', program, homeless=True))

    def completions(self, *words: str) -> list[str]:
        script = prefix() / "share/bash-completion/completions/plasmob"
        return self.shell("set +eu" + COMPLETE, script, "plasmob", *words).split()

    def test_runs_after_a_move_and_through_a_link(self) -> None:
        self.check_works("plasmob", str(prefix()))
        (self.folder / "link").symlink_to(prefix() / "bin/plasmob")
        self.check_works("./link", str(prefix()))

    def test_finds_the_torch_module_or_says_that_it_has_none(self) -> None:
        command = "trans --signature-only --backend torch <(head -n 5 examples/contigs.fa) 2>&1"
        if "PLASMOB_TORCH:BOOL=ON" in (BUILD / "CMakeCache.txt").read_text():
            self.assertIn("transmissible\t", self.shell("plasmob " + command))
        self.shell('mkdir bare; cp -r "$1/bin" bare; ln -s "$1/share" bare', prefix())
        self.assertIn("need libtorch", self.shell("bare/bin/plasmob " + command, status=1))

    def test_packages_hold_a_working_program(self) -> None:
        self.shell('cpack --config "$1/CPackConfig.cmake" -B .; mkdir tar; tar -xf plasmob-*.tar.gz -C tar;'
                   "mv tar/* unpacked; dpkg-deb --extract plasmob_*.deb deb", BUILD)
        self.check_works("unpacked/bin/plasmob", f"{self.folder}/unpacked")
        self.check_works("deb/usr/bin/plasmob", f"{self.folder}/deb/usr")
        needs = self.shell("dpkg-deb --field plasmob_*.deb Depends")
        self.assertIn("libhts", needs)
        self.assertNotIn("torch", needs)

    def test_info_finds_damaged_and_missing_models(self) -> None:
        self.shell('mkdir copy; cp -r "$1/bin" "$1/share" copy; rm copy/share/plasmob/models/screen.model',
                   prefix())
        self.assertIn("screen.model: unusable", self.shell("copy/bin/plasmob info", status=1))
        own = "plasmob info --models copy/share/plasmob/models 2>&1"
        self.assertIn("screen.model: not there", self.shell(own))
        model = self.folder / "copy/share/plasmob/models/words.model"
        content = bytearray(model.read_bytes())
        content[-1] ^= 1
        model.write_bytes(content)
        self.assertIn("words.model: the model is damaged", self.shell(own, status=1))
        self.assertIn("no models here", self.shell("plasmob info --models examples 2>&1", status=1))

    def test_man_page_and_completion_have_every_option_of_the_help(self) -> None:
        page = prefix() / "share/man/man1/plasmob.1"
        self.assertEqual(self.shell('groff -man -ww -z "$1" 2>&1', page), "")
        text = self.shell('groff -man -Tascii -P-cbou "$1"', page)
        sections = {part.split()[0]: part for part in text.split("\n   plasmob ")[1:]}
        commands = re.findall(r"^  ([a-z]+)  +[A-Z]", self.shell("plasmob --help"), re.MULTILINE)
        self.assertIn("info", commands)
        self.assertEqual(list(sections), commands)
        self.assertEqual(self.completions(""), commands + ["--help", "--version"])
        for command in commands:
            help_text = self.shell('plasmob "$1" --help', command)
            options = set(re.findall(r"^ {2,10}(?:-\w, *)?(--[a-z-]+)", help_text, re.MULTILINE))
            self.assertEqual(set(self.completions(command, "--")), options)
            for option in options - {"--help"}:
                self.assertRegex(sections[command], rf"\n {{7}}(-\w, )?{option}\s")

    def test_completion_knows_what_an_option_takes(self) -> None:
        self.assertEqual(self.completions("mob", "--prior", ""), ["natural", "equal"])
        self.assertEqual(self.completions("mob", "--prior", "=", "e"), ["equal"])
        self.assertEqual(self.completions("mob", "--models", ""), ["<dirnames>"])
        self.assertEqual(self.completions("mob", "-j", ""), [])
        self.assertEqual(self.completions("mob", "--complete", ""), ["<default>"])
        self.assertEqual(self.completions("eval", ""), ["trans", "mob", "origin"])
        self.assertEqual(self.completions("eval", "mob", ""), ["<default>"])
