//! The command line of the differential tests. See `docs/exactness.md`.

use anyhow::{Result, ensure};
use coro_exactness::cases::{self, Case};
use coro_exactness::fuzz::{self, Sample, Settings};
use coro_exactness::lowering::Lowering;
use coro_exactness::real_code::{self, Mode};
use coro_exactness::toolchain::{Edition, Options, Toolchain, get_workspace_root};
use coro_exactness::variant::Form;
use coro_exactness::{cost, mutation, syntax};
use flags::{Exactness, ExactnessCmd};
use std::ops::Range;
use std::path::PathBuf;

mod flags {
    use coro_exactness::lowering::Lowering;
    use coro_exactness::variant::Form;
    use std::path::PathBuf;

    xflags::xflags! {
        /// Checks that a #[coro] body means what it means in an async fn.
        cmd exactness {
            /// Optimise the compared programs.
            optional -O, --optimise
            /// Build them with AddressSanitizer.
            optional --asan
            /// Force a lowering in cases and random bodies: native or explicit.
            optional --lowering lowering: Lowering
            /// Build cases and random bodies in only this form: task, generator, iterator or stream.
            optional --form form: Form
            /// Leave out of random bodies each construct whose name contains this.
            repeated --without construct: String

            /// Compare written cases in both editions.
            cmd cases {
                /// The cases. By default, all.
                repeated files: PathBuf
            }
            /// Compare random bodies.
            cmd fuzz {
                /// The number of seeds.
                required count: u64
                /// The first seed. By default, 0.
                optional --from seed: u64
            }
            /// Print the random body of a seed.
            cmd show {
                required seed: u64
            }
            /// Shrink random bodies while their verdicts keep their kinds, and print them.
            cmd reduce {
                repeated seeds: u64
            }
            /// Mutation testing: check that the fuzzer detects faults in a copy of the sources.
            cmd faults {}
            /// Put #[coro] on each async fn of some published crates, and run their tests.
            cmd real-code {
                /// Where to copy and build them, outside this repository.
                required directory: PathBuf
                /// Only these crates.
                repeated names: String
                /// Only classify and check the functions.
                optional --quick
            }
            /// Measure the time to check and the size of frames, compared with async fn.
            cmd cost {}
        }
    }
}

fn main() -> Result<()> {
    let Exactness { optimise, asan, lowering, form, without, subcommand } = Exactness::from_env_or_exit();
    let settings = Settings { lowering: lowering.unwrap_or_default(), form, excluded_constructs: without };
    let options = Options { optimise, sanitize: asan, ..Options::default() };
    let build_for_cases = || Toolchain::new(get_workspace_root(), Options { third_party: true, ..options });
    let build_for_fuzzer = || Toolchain::new(get_workspace_root(), Options { fast_macro: true, ..options });
    match subcommand {
        ExactnessCmd::Cases(flags::Cases { files }) => run_cases(&build_for_cases()?, &files, &settings),
        ExactnessCmd::Fuzz(flags::Fuzz { count, from }) => {
            let first = from.unwrap_or(0);
            run_fuzzer(&build_for_fuzzer()?, first..first + count, &settings)
        }
        ExactnessCmd::Show(flags::Show { seed }) => {
            syntax::format_source(&Sample::new(seed, &settings).source).map(|source| print!("{source}"))
        }
        ExactnessCmd::Reduce(flags::Reduce { seeds }) => reduce_seeds(&build_for_fuzzer()?, &seeds, &settings),
        ExactnessCmd::Faults(flags::Faults) => mutation::check_mutations(),
        ExactnessCmd::RealCode(flags::RealCode { directory, names, quick }) => {
            real_code::print_report(&directory, &names, if quick { Mode::Quick } else { Mode::Full })
        }
        ExactnessCmd::Cost(flags::Cost) => cost::print_report(&build_for_cases()?),
    }
}

fn run_cases(toolchain: &Toolchain, files: &[PathBuf], settings: &Settings) -> Result<()> {
    let cases = match files {
        [] => cases::read_all_cases()?,
        _ => files.iter().map(|file| Case::read_file(file)).collect::<Result<_>>()?,
    };
    let check_edition = |(edition, opaque_form)| {
        let forms = settings.form.map_or(vec![Form::Task, Form::Generator, opaque_form], |form| vec![form]);
        cases::check_cases(toolchain, &cases, edition, &forms, &[settings.lowering])
    };
    let results = [(Edition::E2024, Form::Iterator), (Edition::E2021, Form::Stream)].map(check_edition);
    let errors: Vec<_> = results.into_iter().filter_map(Result::err).map(|error| error.to_string()).collect();
    ensure!(errors.is_empty(), "some cases failed:\n{}", errors.join("\n"));
    Ok(())
}

fn run_fuzzer(toolchain: &Toolchain, seeds: Range<u64>, settings: &Settings) -> Result<()> {
    let report = fuzz::run_seeds(toolchain, seeds, settings)?;
    println!("{report}");
    ensure!(report.failure_count == 0, "some bodies failed: shrink one with `reduce SEED`");
    ensure!(2 * report.valid_count > report.count_bodies(), "half of the bodies or more are not valid Rust");
    // The other forms add code that is off the allow-list in some positions.
    let divisor = if settings.form.is_some_and(|form| form != Form::Task) { 5 } else { 2 };
    ensure!(
        settings.lowering == Lowering::Native || divisor * report.count_explicit_bodies() >= report.valid_count,
        "fewer than 1 in {divisor} of the valid bodies are explicit"
    );
    Ok(())
}

fn reduce_seeds(toolchain: &Toolchain, seeds: &[u64], settings: &Settings) -> Result<()> {
    for &seed in seeds {
        let mut sample = Sample::new(seed, settings);
        let verdict = sample.reduce_source(toolchain)?;
        println!(
            "// Seed {seed}, {:?} in edition {}\n{}{verdict}\n",
            sample.variant.form, sample.edition, sample.source
        );
    }
    Ok(())
}
