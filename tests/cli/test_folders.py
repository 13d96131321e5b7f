"""A library's folder, in the forms that people save one in."""

import shutil

from harness import CliTest

MEMBERS = ["Zero", "Parts", "Tank"]


class Folders(CliTest):
    def library(self, folder):
        self.write(f"{folder}/package.mo", "package Lib end Lib;")
        self.write(f"{folder}/package.order", "\n".join(MEMBERS))
        self.write(f"{folder}/Zero.mo", "within Lib; model Zero end Zero;")
        self.write(f"{folder}/Tank.mo", "within Lib; model Tank Real x = Parts.c * time; end Tank;")
        self.write(f"{folder}/Parts/package.mo", "within Lib; package Parts constant Real c = 2; end Parts;")
        return self.folder / folder

    def assert_is_whole(self, path):
        self.assertEqual(self.rows("Lib.Tank", "-L", path)[-1], ["1", "2"])
        output, messages = self.minimo("list", "Lib", "-L", path)
        self.assertEqual([line.split()[0] for line in output.splitlines() if line[:1] == " "], MEMBERS)
        self.assertEqual(messages, "")

    def test_copies_backups_and_hidden_files_are_passed_over(self):
        library = self.library("libs/Lib")
        for name in ("Tank.mo~", "Tank.bak-mo", "#Tank.mo#", "Tank (1).mo", "Tank - Copy.mo"):
            shutil.copy(library / "Tank.mo", library / name)
        shutil.copytree(library / "Parts", library / "Parts.old")
        for name in ("libs/Lib/._Tank.mo", "libs/__MACOSX/Lib/._package.mo"):
            self.write(name, "\0\5\26\7")
        (library / ".#Tank.mo").symlink_to("nowhere")
        self.assert_is_whole("libs")

    def test_a_folder_that_has_only_its_order_is_a_package(self):
        self.library("libs/Lib")
        self.write("libs/Lib/Lost/package.order", "Found\n")
        self.write("libs/Lib/Lost/Found.mo", "within Lib.Lost; model Found Real x = 3; end Found;")
        self.assertEqual(self.rows("Lib.Lost.Found", "-L", "libs")[-1], ["1", "3"])
        self.assertIn("has no class 'Lost'", self.refusal("check", "Lib.Lost.Found", "-L", "libs", "--strict"))

    def test_as_saved_on_windows(self):
        library = self.library("libs/Lib")
        self.write("libs/Lib/package.order", "\ufeff" + " \r\n".join(MEMBERS) + "\r\n\r\n")
        (library / "Tank.mo").rename(library / "Tank.MO")
        self.assert_is_whole("libs")

    def test_odd_paths_and_links(self):
        library = self.library("my libraries/für dich/Lib 1.0")
        self.assert_is_whole("my libraries/für dich/")
        (self.folder / "links").mkdir()
        (self.folder / "links/Lib").symlink_to(library)
        (library / "Resources").symlink_to(self.folder / "links")
        self.assert_is_whole("links")
        self.assertIn("4 files", self.minimo("check", "--syntax", f"{library}/")[0])

    def test_a_link_to_itself_is_named(self):
        (self.library("libs/Lib") / "Self.mo").symlink_to("Self.mo")
        self.assertIn("symbolic links", self.refusal("check", "Lib.Self", "-L", "libs"))

    def test_a_download_is_pointed_at(self):
        self.library("a/Lib-main/Lib")
        self.library("b/Lib-1.0")
        self.library("c/Lib").joinpath("package.mo").rename(self.folder / "c/Lib/Package.mo")
        for path, words in (
            ("a", "it is in 'a/Lib-main'"),
            ("a/Lib-main/Lib", "is the library itself"),
            ("b", "if 'b/Lib-1.0' is the library, name that folder 'Lib'"),
            ("c", "has no package.mo"),
        ):
            with self.subTest(path):
                self.assertIn(words, self.refusal("check", "Lib.Tank", "-L", path))
        self.assertIn("such as 'a/Lib-main/Lib'", self.refusal("check", "a/Lib-main", "Lib.Tank"))
        self.assertEqual(self.rows("b/Lib-1.0/", "Lib.Tank")[-1], ["1", "2"])
