import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { addressesSchema, endpointAt } from "@/lib/engine/models/accounts";
import { priceOf } from "@/lib/engine/models/prices";
import { providerById } from "@/lib/engine/providers/catalogue";
import { type CallOptions, type Endpoint, ProviderError } from "@/lib/engine/providers/contract";
import type { Price } from "@/lib/engine/providers/prices";
import { pauseForCause } from "@/lib/engine/task-status";
import { db } from "@/lib/platform/db/client";
import type { SentCall, Task } from "@/lib/platform/db/generated/client";
import { groupCommit } from "@/lib/platform/db/group-commit";
import { withDatabaseRetry } from "@/lib/platform/db/retry";
import { fromStored } from "@/lib/platform/db/stored-json";
import { newId } from "@/lib/platform/hash";
import { InputError } from "@/lib/platform/input-error";
import { callTimeoutMs } from "@/lib/platform/settings";
import type { Release } from "./fair-semaphore";
import type { Gate } from "./gate";
import { InFlightCalls, TIMEOUTS_IN_A_ROW, TimeoutStreak } from "./in-flight";
import { type CallRow, type FaultRow, recordCalls, recordFaults, type TaskState } from "./journal";
import type { RateLimiter } from "./rate-limiter";
import { type Callee, chargeFor, type Request } from "./requests";
import { addSentCalls, removeSentCall } from "./sent-calls";
import { chargeUnansweredCall, chargeUnusableReply, priceEarlierCalls } from "./spend";
import { CallFailed, Stopped, Waiting } from "./stops";
import { addWaitingCalls, type NewWaitingCall } from "./waiting";

/** No new try starts after a call has spent this long failing. */
const RETRY_WINDOW_MS = 30 * 60_000;
/** A provider that asks for a longer wait has in effect run out of quota. */
const LONGEST_WAIT_MS = 10 * 60_000;

/** After these faults the provider may have written the reply, and billed it, though we got no token counts. */
const MAY_BE_BILLED = ["timeout", "connection", "too_large", "malformed", "error_in_200"];

const backoffMs = (failures: number) => Math.min(250 * 2 ** (failures - 1), 8000) * (0.5 + Math.random() / 2);

interface Route {
  endpoint: Endpoint;
  gate: Gate;
  price: Price | undefined;
  /** Settings that the model has rejected during this task. */
  omit: Set<string>;
  timeouts: TimeoutStreak;
}

/** Sends one task's calls from this worker: it waits for the limits, retries, keeps the budget and writes the journal. */
export class CallExecutor {
  readonly task: Task;
  readonly inFlight = new InFlightCalls();
  readonly #rateLimiter: RateLimiter;
  readonly #routes = new Map<string, Promise<Route>>();
  readonly #stop = new AbortController();
  readonly #abortInFlight = new AbortController();
  readonly #record: (call: CallRow) => Promise<void>;
  readonly #recordSent: (call: SentCall) => Promise<void>;
  readonly #recordFault: (fault: FaultRow) => Promise<void>;
  readonly #recordWaiting: (call: NewWaitingCall) => Promise<void>;
  #state: TaskState;

  constructor(task: Task, rateLimiter: RateLimiter) {
    this.task = task;
    this.#state = task;
    this.#rateLimiter = rateLimiter;
    this.#record = groupCommit(async (calls) => this.observe(await recordCalls(task.id, calls)));
    this.#recordSent = groupCommit(addSentCalls);
    this.#recordFault = groupCommit((faults) => recordFaults(task.id, faults));
    this.#recordWaiting = groupCommit((calls) => addWaitingCalls(task, calls));
    setMaxListeners(0, this.#stop.signal, this.#abortInFlight.signal);
  }

  /** Aborts when no new call may start. */
  get signal(): AbortSignal {
    return this.#stop.signal;
  }

  /** Calls in flight are paid for, so they finish and are recorded, unless `abortInFlight` is set. */
  stop(abortInFlight = false): void {
    this.#stop.abort(new Stopped());
    if (abortInFlight) this.#abortInFlight.abort(new Stopped());
  }

  observe(state: TaskState | undefined): void {
    if (state && state.round === this.task.round && state.status === "running") {
      this.#state = { ...state, spend: Math.max(state.spend, this.#state.spend) };
      return;
    }
    // After a resume, calls that hang would keep their slots and their batches from the new round.
    const holdsUpResume = state?.status === "running" && state.round > this.task.round && this.inFlight.allHung;
    this.stop(!state || state.status === "cancelled" || holdsUpResume);
  }

  /** Pauses the whole task, once, whichever worker meets the cause first. */
  async pause(code: string, message: string): Promise<never> {
    this.stop();
    await withDatabaseRetry(() => pauseForCause(this.task, code, message));
    throw new Stopped();
  }

  /** Leaves a call to be answered later. Throws Waiting once its row is committed. */
  async defer(call: NewWaitingCall): Promise<never> {
    this.signal.throwIfAborted();
    await this.#recordWaiting(call);
    throw new Waiting();
  }

  /** Makes the call and gives its row once that is committed. Throws Stopped or CallFailed. */
  async call(request: Request): Promise<CallRow> {
    const { name } = request.callee;
    const route = await this.#route(request.callee);
    let firstFailure: number | undefined;
    for (let failures = 0; ; ) {
      const { row, error, omit } = await this.#attempt(request, route);
      if (row) return row;
      if (error.kind === "setting" && error.setting && !omit.includes(error.setting)) continue;
      firstFailure ??= performance.now();
      const wait = Math.max(error.retryAfterMs ?? 0, backoffMs(++failures));
      await this.#recordFault({ model: name, code: error.code, message: error.message });
      const hopeless = error.kind === "request" || error.kind === "setting";
      if (hopeless || failures > this.task.retries || performance.now() - firstFailure > RETRY_WINDOW_MS) {
        throw new CallFailed(error.code, `${name}: ${error.message}`);
      }
      await sleep(Math.ceil(wait) + 1, undefined, { signal: this.signal }).catch(() => this.signal.throwIfAborted());
    }
  }

  async #attempt(request: Request, route: Route) {
    const reserved = request.reservedTokens?.([...route.omit]);
    const booked = reserved ?? request.tokens;
    const releases = await this.#enter(route.gate, booked);
    const omit = [...route.omit];
    try {
      this.signal.throwIfAborted();
      const { budget, spend } = this.#state;
      if (budget !== null && spend >= budget) await this.pause("budget", `The budget of $${budget} is spent.`);
      const sentCallId = await this.#noteIfPaid(request, route);
      const started = performance.now();
      const options = { timeoutMs: callTimeoutMs(), signal: this.#abortInFlight.signal, omit };
      const sent = await this.#send(request, route, options, sentCallId);
      const row = { ...sent, sentCallId, round: this.task.round, latencyMs: Math.round(performance.now() - started) };
      // The slots are held until the commit, so a crash or a spent budget costs only the calls in flight.
      await this.#record(row);
      if (row.inputTokens !== null && reserved === undefined) {
        await route.gate.settle(booked, row.inputTokens + (row.outputTokens ?? 0));
      }
      if (budget !== null && row.cost === null) await this.#pauseForUnknownCost(request.callee, route, row);
      return { row, omit };
    } catch (error) {
      this.#abortInFlight.signal.throwIfAborted();
      if (!(error instanceof ProviderError)) throw error;
      if (error.kind === "setting") await route.gate.settle(booked, 0);
      await this.#handleFault(error, request.callee, route);
      return { error, omit };
    } finally {
      for (const release of releases) release();
    }
  }

  /** Gives the id of the note by which a crash is charged for this call, or null if it has no known cost. */
  async #noteIfPaid({ role, callee, estimate }: Request, { endpoint, price }: Route): Promise<string | null> {
    const { cost, ...tokens } = estimate(endpoint, price);
    if (!cost) return null;
    const id = newId();
    const { workerId } = this.#rateLimiter;
    await this.#recordSent({ id, workerId, taskId: this.task.id, role, model: callee.name, cost, ...tokens });
    return id;
  }

  /** Sends one request. If it fails, what it may have cost is counted before its slot passes to the next. */
  async #send(request: Request, route: Route, options: CallOptions, sentCallId: string | null) {
    const { callee, role } = request;
    const { endpoint, price } = route;
    const payee = { role, model: callee.name };
    const chargeLikelyCost = () => chargeUnansweredCall(this.task.id, payee, request.estimate(endpoint, price));
    const removeNote = () => removeSentCall(sentCallId);
    const sentAt = performance.now();
    try {
      const sent = await this.inFlight.track(() => request.send(endpoint, options, price));
      route.timeouts.noteAnswer();
      return sent;
    } catch (error) {
      // A worker that is leaving does not wait for a database that is away.
      if (error instanceof Stopped)
        await chargeLikelyCost()
          .then(removeNote)
          .catch(() => {});
      if (!(error instanceof ProviderError)) throw error;
      const { billed, code } = error;
      if (billed?.usage) {
        this.observe(
          await withDatabaseRetry(() => chargeUnusableReply(this.task.id, payee, chargeFor(callee, billed, price))),
        );
      } else if (MAY_BE_BILLED.includes(code)) this.observe(await withDatabaseRetry(chargeLikelyCost));
      await withDatabaseRetry(removeNote);
      if (code === "timeout" && route.timeouts.noteTimeout(request, sentAt)) {
        this.stop(true);
        await this.pause(
          "timeouts",
          `${TIMEOUTS_IN_A_ROW} calls in a row to ${callee.name} timed out. ${error.message}`,
        );
      }
      throw error;
    }
  }

  /** A server of one's own that has been given no price is outside the budget. */
  async #pauseForUnknownCost(callee: Callee, route: Route, row: CallRow): Promise<void> {
    if (!route.price && providerById(callee.provider)?.free) return;
    const cause = row.inputTokens === null ? "reported no token counts" : "has no known price";
    await this.pause("cost_unknown", `${callee.name} ${cause}, so the budget cannot be kept.`).catch(() => {});
  }

  /** Acts on a fault before the slot passes to a call that would meet it too. */
  async #handleFault(error: ProviderError, callee: Callee, route: Route): Promise<void> {
    if (error.kind === "account") await this.pause(error.code, `${callee.name}: ${error.message}`);
    if ((error.retryAfterMs ?? 0) > LONGEST_WAIT_MS) {
      await this.pause("quota", `${callee.name} asks for a wait of over ten minutes: ${error.message}`);
    }
    if (error.kind === "setting" && error.setting) route.omit.add(error.setting);
    if (error.kind === "rate_limit" || error.retryAfterMs) await route.gate.block(error.retryAfterMs ?? backoffMs(1));
  }

  /** The worker's own slot comes last, so that waiting on one provider holds up no other. */
  async #enter(gate: Gate, tokens: number): Promise<Release[]> {
    for (;;) {
      const releases: Release[] = [];
      try {
        releases.push(await this.#rateLimiter.taskSlot(this.task, this.signal));
        releases.push(await gate.enter(this.signal, tokens));
        releases.push(await this.#rateLimiter.slots.acquire(this.signal));
        if (!gate.blocked) return releases.splice(0);
      } finally {
        for (const release of releases) release();
      }
    }
  }

  async #priceEarlierCalls(model: string, price: Price): Promise<void> {
    const { id } = this.task;
    await db().$transaction((transaction) =>
      priceEarlierCalls(transaction, { payerId: id, taskIds: [id] }, model, price),
    );
    this.observe((await db().task.findUnique({ where: { id } })) ?? undefined);
  }

  #route({ name, provider, modelId }: Callee): Promise<Route> {
    const find = async (): Promise<Route> => {
      const addresses = fromStored(addressesSchema, this.task.endpoints);
      const endpoint = await withDatabaseRetry(() => endpointAt(provider, addresses)).catch((error) => {
        if (error instanceof InputError) return this.pause("no_key", error.message);
        throw error;
      });
      const price = await withDatabaseRetry(() => priceOf(provider, modelId));
      if (price) await withDatabaseRetry(() => this.#priceEarlierCalls(name, price));
      return {
        endpoint,
        timeouts: new TimeoutStreak(),
        gate: this.#rateLimiter.gate(endpoint, modelId),
        price,
        omit: new Set(),
      };
    };
    const route = this.#routes.get(name) ?? find();
    this.#routes.set(name, route);
    return route;
  }
}
