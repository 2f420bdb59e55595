import { expect, it, vi } from "vitest";
import { saveModel } from "@/lib/engine/models/models";
import { db } from "@/lib/platform/db/client";
import { findRun } from "@/lib/runs/find";
import { missingByCause } from "@/lib/runs/progress";
import { choiceRows, datasetOf, numberIn, run, useProvider } from "../../support/engine";
import { useInstallation } from "../../support/installation";

const { medsafe } = useInstallation();

it("scores a run on Groq's free tier, and shows the limit and the effort that were sent", async () => {
  const provider = await useProvider(({ body }) => {
    const requested = 60 + body.max_completion_tokens;
    const message = `Request too large on tokens per minute (TPM): Limit 8000, Requested ${requested}`;
    return requested > 8000 ? { status: 413, body: { error: { message, code: "rate_limit_exceeded" } } } : "Answer: B";
  });
  const dataset = await datasetOf(choiceRows(6));
  const { json } = await medsafe(
    `run --suite medsafe --dataset ${dataset} --model groq/openai/gpt-oss-20b --reasoning-effort none --json`,
    provider.env,
  );
  expect(json).toMatchObject({ status: "complete", items: { scored: 6 } });
  const { stdout } = await medsafe(`show ${json.id}`);
  expect(stdout).toContain("Changed: reasoning_effort to low");
  expect(stdout).toMatch(/Changed: max_tokens to 7\d{3} .*8000 tokens/);
});

it.each(["groq", "azure"])("counts the whole token limit against %s's tokens a minute", async (id) => {
  vi.stubEnv(`${id.toUpperCase()}_TOKENS_PER_MINUTE`, "4915200");
  const provider = await useProvider(() => "Answer: B");
  await db().gate.deleteMany();
  await run({ dataset: await datasetOf(choiceRows(12)), models: [`${id}/x`], concurrency: 1 });
  // 16,384 tokens at 81,920 a second is 200 ms a call.
  expect(provider.requests.at(-1).at - provider.requests[1].at).toBeGreaterThan(10 * 200 * 0.9);
  // A busy machine is that slow anyway, so the time that the last call booked is checked too.
  const { nextRequest, nextToken } = await db().gate.findFirstOrThrow();
  expect(nextToken - nextRequest).toBeGreaterThanOrEqual(200);
  expect(nextToken - nextRequest).toBeLessThan(205);
});

it("tries again after what is no reply, and then counts it as missing by its cause", async () => {
  const replies = [{ text: "" }, "Error: 502 Bad Gateway", { thinking: "Answer: B" }, "Answer: B"];
  const provider = await useProvider((request) => replies[numberIn(request)]);
  const summary = await run({ dataset: await datasetOf(choiceRows(4)), retries: 1 });
  expect(summary).toMatchObject({ status: "incomplete", items: { scored: 1 }, metrics: { accuracy: { value: 1 } } });
  expect(provider.requests).toHaveLength(3 * 2 + 1);
  const causes = await missingByCause((await findRun(summary.id)).latestGradingId);
  expect(causes.map(({ code }) => code).sort()).toEqual(["empty", "error_in_200", "reasoning_only"]);
});

it("refuses extra fields that are nested 20,000 deep", async () => {
  const extra = `{"a":${"[".repeat(20_000)}${"]".repeat(20_000)}}`;
  for (const command of ["run --suite medsafe --model local/x", "model add deep local/x"]) {
    const { code, stderr } = await medsafe([...command.split(" "), "--extra", extra]);
    expect([code, stderr]).toEqual([2, expect.stringContaining("nested more than 32 levels")]);
  }
  // The admin page's form hands its fields to this function.
  await expect(saveModel("deep", "local/x", { extra: JSON.parse(extra) }, "test")).rejects.toThrow("not valid");
});
