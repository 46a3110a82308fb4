//! From settings to the one server, model and key that they mean.

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use secrecy::{ExposeSecret, SecretString};
use url::Url;

use super::providers::{JsonMode, PROVIDERS, Provider};

#[derive(Debug, Clone, clap::Args)]
#[command(next_help_heading = "Models")]
pub struct ModelSettings {
    /// `provider/model`, or `none`. Default: the default model of the one provider whose key is set
    #[arg(long, env = "LEGWORK_MODEL")]
    pub model: Option<String>,
    /// Base URL of a `compatible` server, or in place of a provider's own
    #[arg(long, env = "LEGWORK_MODEL_URL", hide_env_values = true)]
    pub model_url: Option<String>,
    /// Key of a `compatible` server, or in place of a provider's own variable
    #[arg(long, env = "LEGWORK_MODEL_KEY", hide_env_values = true)]
    pub model_key: Option<SecretString>,
    /// How replies are held to JSON. Default: the strictest way that the provider offers
    #[arg(long, env = "LEGWORK_MODEL_JSON")]
    pub model_json: Option<JsonMode>,
    /// Send the model each step's screenshot as well as the page's text
    #[arg(long, env = "LEGWORK_MODEL_VISION", value_parser = clap::builder::BoolishValueParser::new())]
    pub model_vision: bool,
    /// Seconds to wait for one reply
    #[arg(long, env = "LEGWORK_MODEL_TIMEOUT", default_value_t = 120, value_parser = clap::value_parser!(u64).range(1..=3600))]
    pub model_timeout: u64,
    /// How often a call that failed for a passing reason is sent again
    #[arg(long, env = "LEGWORK_MODEL_RETRIES", default_value_t = 3)]
    pub model_retries: u8,
    /// Most tokens in one reply, the model's thinking included
    #[arg(long, env = "LEGWORK_MODEL_MAX_TOKENS", default_value_t = 8192, value_parser = clap::value_parser!(u32).range(1..))]
    pub model_max_tokens: u32,
    /// `provider/model` that describes learned workflows, or `none`. Default: the main model
    #[arg(long, env = "LEGWORK_SYNTHESIS_MODEL")]
    pub synthesis_model: Option<String>,
    /// Base URL of the synthesis model, where it differs
    #[arg(long, env = "LEGWORK_SYNTHESIS_MODEL_URL", hide_env_values = true)]
    pub synthesis_model_url: Option<String>,
    /// Key for `openai`
    #[arg(long, env = "OPENAI_API_KEY", hide_env_values = true)]
    pub openai_api_key: Option<SecretString>,
    /// Key for `xai`
    #[arg(long, env = "XAI_API_KEY", hide_env_values = true)]
    pub xai_api_key: Option<SecretString>,
    /// Key for `gemini`
    #[arg(long, env = "GEMINI_API_KEY", hide_env_values = true)]
    pub gemini_api_key: Option<SecretString>,
    /// Key for `anthropic`
    #[arg(long, env = "ANTHROPIC_API_KEY", hide_env_values = true)]
    pub anthropic_api_key: Option<SecretString>,
    /// Key for `perplexity`
    #[arg(long, env = "PERPLEXITY_API_KEY", hide_env_values = true)]
    pub perplexity_api_key: Option<SecretString>,
    /// Key for `deepseek`
    #[arg(long, env = "DEEPSEEK_API_KEY", hide_env_values = true)]
    pub deepseek_api_key: Option<SecretString>,
    /// Key for `ollama-cloud`
    #[arg(long, env = "OLLAMA_API_KEY", hide_env_values = true)]
    pub ollama_api_key: Option<SecretString>,
}

#[derive(Debug)]
pub(super) struct Target {
    pub provider: &'static Provider,
    pub model: String,
    pub url: Url,
    pub key: Option<SecretString>,
    pub json: JsonMode,
}

/// What replaces a provider's own row of the table.
#[derive(Default)]
struct Overrides<'a> {
    url: Option<&'a str>,
    key: Option<&'a str>,
    json: Option<JsonMode>,
}

const NONE: &str = "none";

impl ModelSettings {
    pub(super) fn main(&self) -> Result<Option<Target>> {
        let Some(name) = self.main_name()? else { return Ok(None) };
        self.target("LEGWORK_MODEL", name, self.overrides())
    }

    pub(super) fn synthesis(&self) -> Result<Option<Target>> {
        let Some(name) = given(self.synthesis_model.as_deref()) else { return self.main() };
        // The main model's key goes to the main model's server only.
        let overrides = match given(self.synthesis_model_url.as_deref()) {
            Some(url) => Overrides { url: Some(url), ..Overrides::default() },
            None if self.main_name()?.is_some_and(|main| split(main).0 == split(name).0) => self.overrides(),
            None => Overrides::default(),
        };
        self.target("LEGWORK_SYNTHESIS_MODEL", name, overrides)
    }

    fn main_name(&self) -> Result<Option<&str>> {
        if let Some(name) = given(self.model.as_deref()) {
            return Ok(Some(name));
        }
        match PROVIDERS.iter().filter(|provider| self.key_of(provider).is_some()).collect_vec()[..] {
            [] if given(self.model_url.as_deref()).is_some() => {
                bail!("LEGWORK_MODEL_URL is set, but no model is named: set LEGWORK_MODEL=compatible/NAME")
            }
            [] => Ok(None),
            [provider] => Ok(Some(provider.name)),
            ref several => bail!(
                "several provider keys are set ({}): choose with LEGWORK_MODEL={}, or LEGWORK_MODEL={NONE}",
                several.iter().filter_map(|provider| provider.key_variable).join(", "),
                several.iter().map(|provider| provider.name).join(", LEGWORK_MODEL="),
            ),
        }
    }

    fn overrides(&self) -> Overrides<'_> {
        Overrides { url: given(self.model_url.as_deref()), key: exposed(&self.model_key), json: self.model_json }
    }

    fn target(&self, variable: &str, name: &str, overrides: Overrides) -> Result<Option<Target>> {
        let (provider, model) = split(name);
        if provider == NONE {
            return Ok(None);
        }
        let provider = PROVIDERS.iter().find(|known| known.name == provider).with_context(|| {
            let known = PROVIDERS.iter().map(|provider| provider.name).join(", ");
            format!("{variable} must be provider/model, and `{provider}` is none of the providers: {known}")
        })?;
        let name = provider.name;
        let model = model
            .or(provider.default_model)
            .with_context(|| format!("`{name}` has no default model: set {variable}={name}/NAME"))?;
        let url = overrides.url.or(provider.url).with_context(|| format!("`{name}` needs {variable}_URL"))?;
        let url = base_url(url, provider).with_context(|| format!("{variable}_URL must be an http or https URL"))?;
        let key = overrides.key.or(self.key_of(provider));
        if let (None, Some(key_variable)) = (key, provider.key_variable) {
            bail!("{variable} names `{name}`, which needs {key_variable}");
        }
        ensure!(
            key.unwrap_or_default().chars().all(|c| c.is_ascii_graphic()),
            "the key for `{name}` holds a space or another character that no key has"
        );
        let json = overrides.json.unwrap_or(provider.json);
        Ok(Some(Target { provider, model: model.to_owned(), url, key: key.map(SecretString::from), json }))
    }

    fn key_of(&self, provider: &Provider) -> Option<&str> {
        exposed(match provider.name {
            "openai" => &self.openai_api_key,
            "xai" => &self.xai_api_key,
            "gemini" => &self.gemini_api_key,
            "anthropic" => &self.anthropic_api_key,
            "perplexity" => &self.perplexity_api_key,
            "deepseek" => &self.deepseek_api_key,
            "ollama-cloud" => &self.ollama_api_key,
            _ => return None,
        })
    }
}

/// A line such as `OPENAI_API_KEY=` in `.env` sets nothing.
fn given(setting: Option<&str>) -> Option<&str> {
    setting.map(str::trim).filter(|text| !text.is_empty())
}

fn exposed(key: &Option<SecretString>) -> Option<&str> {
    given(key.as_ref().map(ExposeSecret::expose_secret))
}

fn split(name: &str) -> (String, Option<&str>) {
    let (provider, model) = name.split_once('/').unzip();
    (provider.unwrap_or(name).to_lowercase(), given(model))
}

/// A bare host gets the provider's usual path. The closing slash keeps the last segment when a path is joined on.
fn base_url(text: &str, provider: &Provider) -> Option<Url> {
    let mut url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"))?;
    let path = match (url.path().trim_end_matches('/'), provider.url) {
        ("", Some(usual)) => Url::parse(usual).ok()?.path().to_owned(),
        (path, _) => format!("{}/", path.trim_end_matches("/chat/completions")),
    };
    url.set_path(&path);
    Some(url)
}
