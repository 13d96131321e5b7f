"""`minimo install`, and the folders that are on the library path by default."""

import io
import os
import subprocess
import tarfile
import zipfile

from harness import CliTest

INSTALLED = "home/.local/share/minimo/libraries"


def package(version, gain):
    return f"""package Lib
      model Gain Real y = {gain}; end Gain;
      annotation(version = "{version}");
    end Lib;"""


def user_of(version):
    return f'model M extends Lib.Gain; annotation(uses(Lib(version="{version}"))); end M;'


class Install(CliTest):
    def start(self, *arguments, **how):
        environment = {**os.environ, "HOME": str(self.folder / "home")}
        environment.pop("XDG_DATA_HOME", None)
        return super().start(*arguments, env=environment, **how)

    def gain(self, source="Lib.Gain"):
        return float(self.rows(source)[-1][-1])

    def installed(self):
        folder = self.folder / INSTALLED
        files = [path for path in folder.rglob("*") if not path.is_dir()]
        return sorted(str(path.relative_to(folder)) for path in files)

    def tar(self, *members):
        """Each member is a name with its text, or with the type and the target of a link."""
        with tarfile.open(self.folder / "lib.tar.gz", "w:gz") as archive:
            for name, *rest in members:
                info = tarfile.TarInfo(name)
                if len(rest) == 2:
                    info.type, info.linkname = rest
                else:
                    info.size = len(rest[0])
                archive.addfile(info, io.BytesIO(rest[0].encode()) if info.size else None)
        return "lib.tar.gz"

    def test_a_missing_library_is_told_the_command(self):
        self.write("m.mo", "model M extends Lib.Gain; end M;")
        self.assertIn("minimo install", self.refusal("check", "m.mo", status=1))
        self.assertIn("minimo install", self.refusal("check", "Lib.Gain"))

    def test_a_folder_is_copied_under_its_name_and_version(self):
        self.write("download-main/package.mo", package("1.0", 3))
        self.write("download-main/.git/config", "")
        self.assertIn("installed Lib 1.0", self.minimo("install", "download-main")[0])
        self.assertEqual(self.installed(), ["Lib 1.0/package.mo"])
        self.assertEqual(self.gain(), 3)

    def test_every_library_of_a_zip_file_is_found(self):
        with zipfile.ZipFile(self.folder / "all.zip", "w") as archive:
            archive.writestr("all/src/Lib/package.mo", package("2.0", 4))
            archive.writestr("all/src/Lib/Resources/größe.txt", "")
            archive.writestr("all/src/Extra.mo", "package Extra end Extra;")
            archive.writestr("all/demo.mo", "model Demo end Demo;")
        self.minimo("install", "all.zip")
        expected = ["Extra.mo", "Lib 2.0/Resources/größe.txt", "Lib 2.0/package.mo"]
        self.assertEqual(self.installed(), expected)

    def test_a_tag_of_a_repository_is_cloned_and_uses_picks_it(self):
        git = ["git", "-C", "repo", "-c", "user.name=Test", "-c", "user.email=test@example.org"]
        for version, gain in (("1.9", 5), ("1.10", 6)):
            self.write("repo/Lib/package.mo", package(version, gain))
            for words in (["init"], ["add", "."], ["commit", "-m", version], ["tag", version]):
                subprocess.run(git + words, cwd=self.folder, check=True, capture_output=True)
        self.minimo("install", f"file://{self.folder}/repo#1.9")
        self.write("new.mo", user_of("1.10"))
        self.assertIn("the version found is 1.9", self.minimo("check", "new.mo")[1])
        self.minimo("install", f"file://{self.folder}/repo")
        self.write("old.mo", user_of("1.9"))
        self.assertEqual((self.gain(), self.gain("old.mo")), (6, 5))

    def test_openmodelicas_libraries_are_on_the_path(self):
        for version, gain in (("1.0", 1), ("2.0", 2)):
            folder = f"home/.openmodelica/libraries/Lib {version}+maint.om"
            self.write(f"{folder}/package.mo", package(version, gain))
        self.write("old.mo", user_of("1.0"))
        self.assertEqual((self.gain(), self.gain("old.mo")), (2, 1))

    def test_what_is_installed_stays(self):
        self.write("Lib.mo", package("1.0", 1))
        self.minimo("install", "Lib.mo")
        self.write("Lib.mo", package("1.0", 2))
        self.assertIn("installed already", self.minimo("install", "Lib.mo")[1])
        self.assertEqual(self.gain(), 1)

    def test_what_holds_no_library_is_refused(self):
        self.write("notes.zip", "plain text")
        self.write("empty/readme.txt", "")
        for source, message in [
            ("absent.zip", "cannot read 'absent.zip'"),
            ("notes.zip", "cannot unpack 'notes.zip'"),
            ("empty", "there is no library in 'empty'"),
            (f"file://{self.folder}/empty", "git cannot clone"),
        ]:
            self.assertIn(message, self.refusal("install", source))
        self.assertEqual(os.listdir(self.folder / INSTALLED), [])

    def test_a_path_that_leads_out_is_refused(self):
        for member in [
            ("../../../../../../../escaped", "text"),
            (f"{self.folder}/escaped", "text"),
            ("Lib/hard", tarfile.LNKTYPE, f"{self.folder}/ramp.mo"),
        ]:
            archive = self.tar(("Lib/package.mo", package("1", 1)), member)
            self.assertIn("leads out of its folder", self.refusal("install", archive))
        self.assertEqual(self.installed(), [])
        self.assertFalse((self.folder / "escaped").exists())

    def test_nothing_passes_through_a_link(self):
        self.write("outside/kept", "kept")
        archive = self.tar(
            ("Lib/package.mo", package("1/../../..", 1)),
            ("Lib/door", tarfile.SYMTYPE, f"{self.folder}/outside"),
            ("Lib/door/new", "text"),
            ("Lib/door/link", tarfile.SYMTYPE, "new"),
            ("Lib/secret", tarfile.SYMTYPE, f"{self.folder}/outside/kept"),
            ("Lib/twin", tarfile.LNKTYPE, "Lib/door/new"),
        )
        self.assertIn("'Lib/secret' is left out", self.minimo("install", archive)[1])
        self.assertEqual(os.listdir(self.folder / "outside"), ["kept"])
        names = ["door/link", "door/new", "package.mo", "twin"]
        self.assertEqual(self.installed(), [f"Lib 1-..-..-../{name}" for name in names])
        self.assertFalse(any(path.is_symlink() for path in (self.folder / INSTALLED).rglob("*")))
