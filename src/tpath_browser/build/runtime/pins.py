"""The exact version and checksum of everything that the build fetches."""

from tpath_browser.build.runtime.packages import NpmPackage, Wheel

# 314.0.8 drops a guard against WebKit's bug 293113, which crashes some versions of iOS 18.
PYODIDE = NpmPackage(
    "pyodide",
    "314.0.7",
    "0YvXxEhfEdpLfb/XkM2BFAeMROq0iMUX2bzzH9pOttyMcWkwq+HbE5uyuGD82LN7y2q+SNvi/6V5JEsOlD2R1A==",
)
PYSCRIPT = NpmPackage(
    "@pyscript/core",
    "0.7.31",
    "GqM1aonc1N4RTkNZ1zJ8jJk8+i2cqeztZslPsAiQtn+wHHkUX9Z1FgIg4HjCvhBylB68UKmbTVTzOobpgPIMVQ==",
)
IDIOMORPH = NpmPackage(
    "idiomorph",
    "0.8.0",
    "R47JBL+6jHDQvcnbppIUtXXcxi5h6+wuCEEZXnRhUltsgzPFKzThL5PuHppP9ypJuy+7WawcY1TsSBD/iQbMhw==",
)
JAX = NpmPackage(
    "@jax-js/jax",
    "0.1.25",
    "g6PxWa6ZLjeQdDAM0ImBSqpdYnC6InCUTCCbMLxhMHMsMNu+JbHRjIQZ/anjBcP69of6hiqfGmTl+3gBn1qu/A==",
)

PLEX_SANS = NpmPackage(
    "@fontsource/ibm-plex-sans",
    "5.3.0",
    "CbE4CbbEEZJX860XyUiRpsksXIQR8Rp2XDva2VO53NJox9tVNtusrysd2x5YkUEY3ErQ66W1IiiQL8/wihhw5w==",
)
PLEX_ARABIC = NpmPackage(
    "@fontsource/ibm-plex-sans-arabic",
    "5.3.0",
    "ZZ4g+JDgQY0NqSh4o0MNWU1sHQmtcee1g++aKAwyJvZxnT5y51JXsN1cIXnaQaMd40dcbK6QFYa+Z1LbaiNuqA==",
)
PLEX_MONO = NpmPackage(
    "@fontsource/ibm-plex-mono",
    "5.3.2",
    "FTiS2Eikv25AeMo5qslJhEAV4VWzREQE37VzgXCd3ekccNCGaegEhJdj+rPTvAIxNbshImF1GzOcLFQR9d6T/w==",
)
NOTO_MATH = NpmPackage(
    "@fontsource/noto-sans-math",
    "5.3.0",
    "CzodkZ4R2VC73rqbNbVpiI94fXZJLFEMNBTAM3DFadjAKrjLQ2Fr+s2yM2c5uS+frBZ2IM+LyMo6COhAzV7hCA==",
)
NOTO_SYMBOLS = NpmPackage(
    "@fontsource/noto-sans-symbols-2",
    "5.3.0",
    "hFnEnIXOIgLLJ61SO9icRXKoS+LSWoq7ZqKJQ/NaQR7ptdC6+7yW4ci6EuXgsS1S9JmWpciX6w0AFZkU1DKn1A==",
)

NUMPY = Wheel(
    "numpy",
    "2.6.0",
    "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
    "pyemscripten_2026_0_wasm32",
)
MICROPIP = Wheel(
    "micropip", "0.11.1", "768de165adb8e66906039d8fec4127a57f522dfdf8e6fbff877a4616941ecfd3"
)
HTPY = Wheel("htpy", "26.5.1", "148566db9d720c897baa5832e2a496954ce317ab06ef49a103b44f8a15322c3b")
# Any platform will do: only the pure Python is shipped.
MARKUPSAFE = Wheel(
    "markupsafe",
    "3.0.4",
    "0d9c47709875fdb321452056622e930c52afbc07a7d780762fbb8b4d91ce6fa4",
    "musllinux_1_2_x86_64",
)
# Not shipped. It carries the text of Python's licence, which Pyodide's package lacks.
TYPING_EXTENSIONS = Wheel(
    "typing-extensions",
    "4.16.0",
    "481caa481374e813c1b176ada14e97f1f67a4539ce9cfeb3f350d78d6370c2e8",
)

# pyodide-build, and what its py-compile command imports.
COMPILER = (
    Wheel(
        "pyodide-build",
        "0.39.2",
        "9041cbb02e561a253674a42aaf90a86c32a11867aee46a9d41d049173604f1d9",
    ),
    Wheel("click", "8.5.1", "8bb5376d2006950386f8c6427613334a2acadc5f559cb80e638d00b4df957e37"),
    Wheel("packaging", "26.4", "81383611a09c1bc0b08b76e0fd5829d7c6824c65b27a6aee339da133f4233ea2"),
    Wheel(
        "platformdirs", "4.16.0", "b1e850499b77dd0c1d949a34c72f54efa964c59e66eb94bcc9ea05ceeb33dc18"
    ),
    Wheel("rich", "15.0.0", "33bd4ef74232fb73fe9279a257718407f169c09b78a87ad3d296f548e27de0bb"),
    Wheel("pygments", "2.21.1", "25abec17e464ad42ce80606a0f2f9d9097c59868e168ec41f28620c1d74f15e6"),
)
