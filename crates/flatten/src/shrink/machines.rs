//! The ways in which a judge may set the options of some conditions.
//!
//! Some options go together: where `windows` is on, `unix` and `target_os = "linux"` are off. Such a
//! group is one *choice*, and a judge has one of its *settings*. Any other option is a choice by itself,
//! with the two settings on and off.

use itertools::Itertools;

/// Options that depend on one another.
struct Group {
    /// The options of the group, or for those that have a value, their keys.
    keys: &'static [&'static str],
    /// The settings that judges have. Each lists the options that are on.
    usual: [&'static [&'static str]; 2],
    /// Code may ask for another value of this key, as in `target_os = "macos"`.
    open_key: &'static str,
    /// The options that are taken to be on beside such a value.
    implied: &'static [&'static str],
}

const SYSTEM: Group = Group {
    keys: &["unix", "windows", "target_family", "target_os"],
    usual: [
        &["unix", r#"target_family="unix""#, r#"target_os="linux""#],
        &["windows", r#"target_family="windows""#, r#"target_os="windows""#],
    ],
    open_key: "target_os",
    implied: &["unix", r#"target_family="unix""#],
};

const PROCESSOR: Group = Group {
    keys: &["target_arch", "target_pointer_width"],
    usual: [
        &[r#"target_arch="x86_64""#, r#"target_pointer_width="64""#],
        &[r#"target_arch="x86""#, r#"target_pointer_width="32""#],
    ],
    open_key: "target_arch",
    implied: &[r#"target_pointer_width="64""#],
};

/// The options of one choice that are on. All its other options are off.
pub type Setting = Vec<String>;

pub struct Choice {
    /// The options that were asked about, and that this choice decides.
    pub options: Vec<String>,
    /// No two of these agree on all the `options`.
    pub settings: Vec<Setting>,
    group: Option<&'static Group>,
}

impl Choice {
    /// The choices that decide these `options`, in the order of the options.
    pub fn all_for(options: &[String]) -> Vec<Self> {
        let mut choices: Vec<Self> = Vec::new();
        for option in options {
            if choices.iter().any(|choice| choice.covers(option)) {
                continue;
            }
            let group = [&SYSTEM, &PROCESSOR].into_iter().find(|group| group.has(option));
            choices.push(match group {
                Some(group) => group.choice_for(options),
                None => Self {
                    options: vec![option.clone()],
                    settings: vec![vec![option.clone()], Vec::new()],
                    group: None,
                },
            });
        }
        choices
    }

    /// Whether each setting of this choice gives `option` a value.
    pub fn covers(&self, option: &String) -> bool {
        self.options.contains(option) || self.group.is_some_and(|group| group.has(option))
    }
}

impl Group {
    fn has(&self, option: &str) -> bool {
        self.keys.contains(&key_of(option))
    }

    fn choice_for(&'static self, asked: &[String]) -> Choice {
        let owned =
            |options: &[&str]| options.iter().map(|&option| option.to_owned()).collect_vec();
        let mut settings = self.usual.map(owned).to_vec();
        for option in asked.iter().filter(|option| key_of(option) == self.open_key) {
            if !settings.iter().any(|setting| setting.contains(option)) {
                settings.push([owned(self.implied), vec![option.clone()]].concat());
            }
        }

        // An option that is on in no setting, such as a width of 16, is not decided.
        let mut options = asked.to_vec();
        options.retain(|option| settings.iter().any(|setting| setting.contains(option)));
        let settings =
            settings.into_iter().unique_by(|setting| values_in(setting, &options)).collect();
        Choice { options, settings, group: Some(self) }
    }
}

/// For each of the `options`, whether it is among those that are `on`.
pub fn values_in(on: &[String], options: &[String]) -> Vec<bool> {
    options.iter().map(|option| on.contains(option)).collect()
}

fn key_of(option: &str) -> &str {
    option.split_once('=').map_or(option, |(key, _)| key)
}
