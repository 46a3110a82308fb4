//! The table of providers. Model ids change often, and this is the only place that holds any.

use genai::adapter::AdapterKind;

/// How a reply is held to its schema.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum JsonMode {
    /// The server enforces the schema.
    Schema,
    /// The server enforces JSON; the schema is in the prompt.
    Object,
    /// The prompt alone asks for it.
    Prompt,
}

#[derive(Debug, PartialEq)]
pub struct Provider {
    pub name: &'static str,
    pub adapter: AdapterKind,
    pub url: Option<&'static str>,
    /// The variable that holds its key. A provider without one needs no key.
    pub key_variable: Option<&'static str>,
    pub default_model: Option<&'static str>,
    pub json: JsonMode,
    /// It takes the schema in the chat-completions shape, although the rest of its body is a Responses request.
    pub chat_shaped_schema: bool,
}

const COMPATIBLE: Provider = Provider {
    name: "compatible",
    adapter: AdapterKind::OpenAI,
    url: None,
    key_variable: None,
    default_model: None,
    json: JsonMode::Schema,
    chat_shaped_schema: false,
};

const fn hosted(
    name: &'static str,
    adapter: AdapterKind,
    url: &'static str,
    key_variable: &'static str,
    default_model: &'static str,
) -> Provider {
    let (url, key_variable, default_model) = (Some(url), Some(key_variable), Some(default_model));
    Provider { name, adapter, url, key_variable, default_model, ..COMPATIBLE }
}

#[rustfmt::skip]
pub static PROVIDERS: [Provider; 9] = {
    use AdapterKind::*;
    [
        hosted("openai", OpenAIResp, "https://api.openai.com/v1/", "OPENAI_API_KEY", "gpt-6.1-terra"),
        hosted("xai", Xai, "https://api.x.ai/v1/", "XAI_API_KEY", "grok-4.7"),
        hosted("gemini", GeminiIx, "https://generativelanguage.googleapis.com/v1beta/", "GEMINI_API_KEY", "gemini-3.8-flash"),
        hosted("anthropic", Anthropic, "https://api.anthropic.com/v1/", "ANTHROPIC_API_KEY", "claude-sonnet-5-5"),
        Provider {
            chat_shaped_schema: true,
            ..hosted("perplexity", OpenAIResp, "https://api.perplexity.ai/v1/", "PERPLEXITY_API_KEY", "perplexity/sonar")
        },
        Provider {
            json: JsonMode::Object,
            ..hosted("deepseek", DeepSeek, "https://api.deepseek.com/v1/", "DEEPSEEK_API_KEY", "deepseek-flash")
        },
        Provider {
            json: JsonMode::Prompt,
            ..hosted("ollama-cloud", OllamaCloud, "https://ollama.com/", "OLLAMA_API_KEY", "deepseek-v4-pro:0813")
        },
        Provider { name: "ollama", url: Some("http://localhost:11434/v1/"), ..COMPATIBLE },
        COMPATIBLE,
    ]
};
