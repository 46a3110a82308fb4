//! `legwork mcp`: the server's MCP tools, for an agent that speaks on standard input and output.

use anyhow::Context;
use reqwest::{Method, header};
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, ListToolsResult, PaginatedRequestParams,
    ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::client::Client;

/// What the relay speaks to the server, whatever the agent speaks to the relay.
const PROTOCOL_VERSION: &str = "2025-06-18";

pub async fn run(mut client: Client) -> anyhow::Result<()> {
    // Standard output carries the protocol and nothing else.
    client.json = false;
    let streams = (tokio::io::stdin(), tokio::io::stdout());
    rmcp::serve_server(Relay(client), streams).await.context("no MCP client on standard input")?.waiting().await?;
    Ok(())
}

/// A JSON-RPC answer, which has one of the two.
#[derive(Deserialize)]
struct Reply<T> {
    result: Option<T>,
    error: Option<ErrorData>,
}

struct Relay(Client);

impl Relay {
    /// The outer error means that the server gave no MCP answer.
    async fn ask<T: DeserializeOwned>(&self, method: &str, params: Value) -> anyhow::Result<Result<T, ErrorData>> {
        let request = self
            .0
            .request(Method::POST, "/mcp")
            .header(header::ACCEPT, "application/json, text/event-stream")
            .header("MCP-Protocol-Version", PROTOCOL_VERSION)
            .json(&json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}));
        let reply: Reply<T> = self.0.call(request).await?;
        reply.result.map(Ok).or(reply.error.map(Err)).context("the server's answer has neither a result nor an error")
    }
}

impl ServerHandler for Relay {
    fn get_info(&self) -> ServerConfig {
        crate::mcp::server_config()
    }

    async fn list_tools(
        &self,
        request: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let params = request.and_then(|request| request.cursor).map_or(json!({}), |cursor| json!({"cursor": cursor}));
        self.ask("tools/list", params).await.map_err(|error| ErrorData::internal_error(format!("{error:#}"), None))?
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let params = json!({"name": request.name, "arguments": request.arguments.unwrap_or_default()});
        match self.ask::<CallToolResult>("tools/call", params).await {
            Ok(answer) => answer.map(Into::into),
            Err(error) => Ok(CallToolResult::error(vec![ContentBlock::text(format!("{error:#}"))]).into()),
        }
    }
}
