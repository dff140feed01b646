export type ClientOptions = {
    baseUrl: `${string}://${string}` | (string & {});
};
/**
 * Approval
 */
export type Approval = {
    /**
     * Approve this instead of the proposed text.
     */
    text?: string | null;
    /**
     * Add a memory, and leave the target as it is.
     */
    keep_both?: boolean;
    /**
     * Needed when the target has changed since the proposal.
     */
    target_version?: number | null;
    /**
     * The proposal's version that you saw. 409 if it was edited since.
     */
    version?: number | null;
    /**
     * The memory's title. An empty one is derived.
     */
    title?: string | null;
    /**
     * All of the memory's tags.
     */
    tags?: Array<string> | null;
    pinned?: boolean | null;
};
/**
 * Batch
 */
export type Batch = {
    action: BatchAction;
    ids: Array<string>;
    tags?: Array<string>;
    /**
     * By id. A memory that is no longer at its version is left out, as for an undo.
     */
    versions?: {
        [key: string]: number;
    };
};
/**
 * BatchAction
 */
export type BatchAction = 'forget' | 'restore' | 'promote' | 'add_tags' | 'remove_tags';
/**
 * BatchResult
 */
export type BatchResult = {
    /**
     * The memories as they now stand.
     */
    items: Array<Memory>;
    /**
     * Those of `items` that got a new version.
     */
    changed: Array<string>;
};
/**
 * ConflictMode
 */
export type ConflictMode = 'review' | 'newest';
/**
 * ContentMessage
 *
 * A message as chat APIs and frameworks have it.
 */
export type ContentMessage = {
    /**
     * Also `human` and `ai`.
     */
    role: string;
    content: string | Array<ContentPart | string> | null;
    /**
     * If sent, this counts instead.
     */
    text?: string | null;
};
/**
 * ContentPart
 */
export type ContentPart = {
    /**
     * Only text is kept: not images, tools or thinking.
     */
    type?: string;
    text?: string | null;
};
/**
 * Conversation
 */
export type Conversation = {
    /**
     * The `session_id` of its turns.
     */
    id: string;
    turns: number;
    turns_waiting: number;
    first_turn_at: string;
    last_turn_at: string;
    /**
     * The user's first words that are still kept.
     */
    preview: string | null;
};
/**
 * ConversationPage
 */
export type ConversationPage = {
    /**
     * Send it as `cursor` for the next page.
     */
    next_cursor: string | null;
    total: number;
    items: Array<Conversation>;
};
/**
 * CorrectionCreate
 */
export type CorrectionCreate = {
    text: string;
    reason: string;
};
/**
 * Editors
 */
export type Editors = 'owner' | 'project_editors' | 'organization_editors';
/**
 * Effort
 */
export type Effort = 'fast' | 'thorough';
/**
 * Event
 */
export type Event = {
    /**
     * Grows in the order in which events became visible.
     */
    id: number;
    type: string;
    scope_id: string;
    /**
     * The memory, review, scope, user or token in question.
     */
    subject_id: string;
    /**
     * The subject, when it is a memory.
     */
    memory_id: string | null;
    version: number | null;
    actor_id: string;
    /**
     * Set when a service acted for the actor.
     */
    service_token_id: string | null;
    created_at: string;
};
/**
 * EventPage
 */
export type EventPage = {
    items: Array<Event>;
    /**
     * The next `after`, when more is ready now.
     */
    next_cursor: string | null;
    /**
     * Readable events after `after`, counted up to 10,000.
     */
    total: number;
};
/**
 * Excerpt
 */
export type Excerpt = {
    id: string;
    scope_id: string;
    session_id: string;
    turn_id: string;
    role: string;
    said_at: string;
    text: string;
    /**
     * The gist of the message that it answers.
     */
    in_reply_to: string | null;
    score: number;
};
/**
 * ExcerptPage
 */
export type ExcerptPage = {
    /**
     * Send it as `cursor` for the next page.
     */
    next_cursor: string | null;
    total: number;
    items: Array<Excerpt>;
    notes: Array<RecallNote>;
};
/**
 * ExplainedMemory
 */
export type ExplainedMemory = {
    title: string;
    text: string;
    tags: Array<string>;
    /**
     * When its present text was said.
     */
    said_at: string;
    expires_at: string | null;
    pinned: boolean;
    metadata: {
        [key: string]: string | boolean | number | number;
    };
    /**
     * Past `expires_at`, so recall leaves it out.
     */
    expired?: boolean;
    id: string;
    scope_id: string;
    scope_kind: ScopeKind;
    updated_at: string;
    score: number;
    reason: RecallReason;
    /**
     * What it takes of the budget.
     */
    chars: number;
    /**
     * Attached for its pin; `reason` is then `hand_picked`.
     */
    standing: boolean;
    pending_change: PendingChange | null;
    taken: boolean;
    /**
     * Near 0 for unrelated texts; null when there is no vector.
     */
    similarity: number | null;
    literal_score: number;
    matched_terms: Array<string>;
    /**
     * The same as the query has them, not stemmed.
     */
    matched_words: Array<string>;
};
/**
 * Export
 */
export type Export = {
    format: 'banz-memory';
    version: 1;
    exported_at: string;
    memories: Array<ExportedMemory>;
    /**
     * With `everything`.
     */
    personal_projects?: Array<ExportedProject>;
    /**
     * With `everything`.
     */
    project_memories?: Array<ExportedProjectMemory>;
    /**
     * With `everything`.
     */
    conversation_turns?: Array<ExportedTurn>;
};
/**
 * ExportContents
 */
export type ExportContents = {
    /**
     * In the personal scope, active and forgotten.
     */
    memories: number;
    /**
     * Personal projects, which only `everything` exports.
     */
    projects: number;
    /**
     * Which only `everything` exports.
     */
    conversations: number;
};
/**
 * ExportedMemory
 */
export type ExportedMemory = {
    text: string;
    /**
     * Derived from the text when absent.
     */
    title?: string | null;
    tags?: Array<string>;
    /**
     * When it was said; now when absent.
     */
    said_at?: string | null;
    /**
     * When it stops being true.
     */
    expires_at?: string | null;
    /**
     * Attach it to every task that reads its scope.
     */
    pinned?: boolean;
    metadata?: {
        [key: string]: string | boolean | number | number;
    };
    status?: MemoryStatus;
    created_at?: string | null;
    updated_at?: string | null;
    /**
     * Oldest first.
     */
    versions?: Array<ExportedVersion>;
};
/**
 * ExportedProject
 *
 * A personal project, or a topic of one.
 */
export type ExportedProject = {
    /**
     * What the file's other entries call it.
     */
    id: string;
    name: string;
    /**
     * For a topic, the id of its project.
     */
    project?: string | null;
};
/**
 * ExportedProjectMemory
 */
export type ExportedProjectMemory = {
    text: string;
    /**
     * Derived from the text when absent.
     */
    title?: string | null;
    tags?: Array<string>;
    /**
     * When it was said; now when absent.
     */
    said_at?: string | null;
    /**
     * When it stops being true.
     */
    expires_at?: string | null;
    /**
     * Attach it to every task that reads its scope.
     */
    pinned?: boolean;
    metadata?: {
        [key: string]: string | boolean | number | number;
    };
    status?: MemoryStatus;
    created_at?: string | null;
    updated_at?: string | null;
    /**
     * Oldest first.
     */
    versions?: Array<ExportedVersion>;
    /**
     * The id of its project or topic.
     */
    project: string;
};
/**
 * ExportedTurn
 */
export type ExportedTurn = {
    session_id: string;
    turn_id: string;
    /**
     * The personal project or topic it was said in.
     */
    project?: string | null;
    messages: Array<Message>;
    ended_at: string;
    metadata?: {
        [key: string]: string | boolean | number | number;
    };
    /**
     * If not, it is learned from after the import.
     */
    learned?: boolean;
    /**
     * Whether recall may give excerpts of it.
     */
    quotable?: boolean;
    /**
     * The memories that were learned from it, by the hashes of their texts.
     */
    source_of?: Array<string>;
};
/**
 * ExportedVersion
 */
export type ExportedVersion = {
    text: string;
    /**
     * Derived from the text when absent.
     */
    title?: string | null;
    tags?: Array<string>;
    /**
     * When it was said; now when absent.
     */
    said_at?: string | null;
    /**
     * When it stops being true.
     */
    expires_at?: string | null;
    /**
     * Attach it to every task that reads its scope.
     */
    pinned?: boolean;
    metadata?: {
        [key: string]: string | boolean | number | number;
    };
    status?: MemoryStatus;
    created_at?: string | null;
    action?: VersionAction;
    reason?: string | null;
};
/**
 * Fate
 *
 * The gate's outcomes, and two for what never came to the gate.
 */
export type Fate = 'created' | 'duplicate' | 'supplemented' | 'review' | 'blocked' | 'dropped' | 'forgotten';
/**
 * FieldError
 */
export type FieldError = {
    field: string;
    message: string;
    /**
     * The kind of fault.
     */
    code?: string | null;
    /**
     * Its bounds, such as `max_length`.
     */
    params?: {
        [key: string]: unknown;
    } | null;
};
/**
 * Finding
 *
 * Something that was found in a turn, and what became of it.
 */
export type Finding = {
    /**
     * Null when it is not, or no longer, kept.
     */
    text?: string | null;
    outcome: Fate;
    /**
     * Why it was dropped or blocked.
     */
    reason?: string | null;
    relation?: Relation | null;
    scope_id?: string | null;
    memory_id?: string | null;
    review_id?: string | null;
};
/**
 * Health
 */
export type Health = {
    status: string;
};
/**
 * ImportFormat
 */
export type ImportFormat = 'json' | 'csv' | 'note' | 'list' | 'lines' | 'markdown';
/**
 * ImportJob
 */
export type ImportJob = {
    id: string;
    status: JobStatus;
    /**
     * Memories and turns written. None shows until all are.
     */
    done: number;
    /**
     * How many there are to write, once the file is read.
     */
    total: number | null;
    result: ImportResult | null;
    error: string | null;
    error_code: string | null;
    created_at: string;
    finished_at: string | null;
};
/**
 * ImportNotice
 */
export type ImportNotice = {
    /**
     * Stable: programs may branch on it.
     */
    reason: string;
    message: string;
    place: string | null;
    params: {
        [key: string]: unknown;
    };
};
/**
 * ImportPreview
 */
export type ImportPreview = {
    total: number;
    new: number;
    /**
     * Held already, since forgotten or erased, or repeated.
     */
    duplicate: number;
    /**
     * What the file was read as.
     */
    format: string;
    sample: Array<ImportSample>;
    /**
     * Import needs it, to do only what was previewed.
     */
    fingerprint: string;
    /**
     * How many memories there are beyond the sample.
     */
    more: number;
    /**
     * How many arrive forgotten, or stay forgotten or erased.
     */
    forgotten: number;
    /**
     * Personal projects and topics that it would make.
     */
    new_projects?: number;
    /**
     * Turns of conversations that it would put back.
     */
    new_turns?: number;
    /**
     * What was too long: the first 100.
     */
    split: Array<ImportNotice>;
    split_total: number;
    /**
     * What gives no memory: the first 100.
     */
    skipped: Array<ImportNotice>;
    skipped_total: number;
    warnings: Array<ImportNotice>;
    /**
     * Whose memories the file says it holds.
     */
    users: Array<ImportUser>;
};
/**
 * ImportResult
 */
export type ImportResult = {
    total: number;
    new: number;
    /**
     * Held already, since forgotten or erased, or repeated.
     */
    duplicate: number;
    /**
     * Only of an export of everything.
     */
    new_projects?: number | null;
    /**
     * Only of an export of everything.
     */
    new_turns?: number | null;
};
/**
 * ImportSample
 */
export type ImportSample = {
    title: string;
    text: string;
    tags: Array<string>;
    duplicate: boolean;
    /**
     * Forgotten if it arrives so, or you forgot or erased it.
     */
    status: MemoryStatus;
};
/**
 * ImportUser
 */
export type ImportUser = {
    id: string;
    memories: number;
};
/**
 * IndexState
 */
export type IndexState = 'not_configured' | 'loading' | 'building' | 'ready' | 'failed';
/**
 * IndexStatus
 */
export type IndexStatus = {
    state: IndexState;
    model: string | null;
    dimensions: number | null;
    /**
     * Changes that the index does not hold yet.
     */
    pending: number;
    /**
     * Active memories on this server.
     */
    total: number;
    /**
     * From 0 to 1: of the download, then of indexing.
     */
    progress: number;
    error: string | null;
    /**
     * The kind of `error`, for wording it.
     */
    error_code?: string | null;
};
/**
 * IssuedToken
 */
export type IssuedToken = {
    id: string;
    user_id: string;
    name: string;
    read_only: boolean;
    service: ServiceGrant | null;
    /**
     * `banz serve` gave it to the CLI, which stops working without it.
     */
    used_by_server?: boolean;
    expires_at: string | null;
    created_at: string;
    /**
     * Shown this once.
     */
    token: string;
};
/**
 * Job
 */
export type Job = {
    id: string;
    status: JobStatus;
    session_id: string;
    turn_id: string;
    attempts: number;
    /**
     * Set once it has succeeded.
     */
    outcomes: Outcomes | null;
    /**
     * The start of what the user said.
     */
    preview: string | null;
    /**
     * What it found, once it has succeeded.
     */
    facts: Array<Finding>;
    last_error: string | null;
    /**
     * The kind of `last_error`.
     */
    last_error_code: string | null;
    last_error_at: string | null;
    created_at: string;
    finished_at: string | null;
};
/**
 * JobPage
 */
export type JobPage = {
    /**
     * Send it as `cursor` for the next page.
     */
    next_cursor: string | null;
    total: number;
    items: Array<Job>;
};
/**
 * JobStatus
 */
export type JobStatus = 'queued' | 'running' | 'succeeded' | 'failed' | 'cancelled';
/**
 * LearningStarted
 */
export type LearningStarted = {
    /**
     * One for each turn whose text is still kept.
     */
    job_ids: Array<string>;
};
/**
 * Me
 */
export type Me = {
    id: string;
    name: string;
    is_admin: boolean;
    external_id: string | null;
    created_at: string;
    /**
     * Null when a service may not reach it.
     */
    personal_scope_id: string | null;
    /**
     * Whether this token can only read.
     */
    read_only: boolean;
    /**
     * Of this token, unless it is a service's.
     */
    token_id?: string | null;
    /**
     * A token issued with this one ends no later. Null: it need not end.
     */
    new_tokens_expire_by?: string | null;
    /**
     * The operator can limit it to admins.
     */
    may_create_organizations?: boolean;
};
/**
 * Member
 */
export type Member = {
    user_id: string;
    name: string;
    /**
     * The one given here, or else the inherited one.
     */
    role: Role;
    /**
     * False for someone who was given no role here.
     */
    direct?: boolean;
    /**
     * What they can really do here.
     */
    effective_role?: Role | null;
    /**
     * Where that comes from: `own`, `organization` or `project`.
     */
    via?: string | null;
    /**
     * That scope, if the caller may read it.
     */
    via_scope_id?: string | null;
};
/**
 * MemberPage
 */
export type MemberPage = {
    /**
     * Send it as `cursor` for the next page.
     */
    next_cursor: string | null;
    total: number;
    items: Array<Member>;
};
/**
 * MemberUpdate
 */
export type MemberUpdate = {
    role: Role;
};
/**
 * Memory
 */
export type Memory = {
    title: string;
    text: string;
    tags: Array<string>;
    /**
     * When its present text was said.
     */
    said_at: string;
    expires_at: string | null;
    pinned: boolean;
    metadata: {
        [key: string]: string | boolean | number | number;
    };
    /**
     * Past `expires_at`, so recall leaves it out.
     */
    expired?: boolean;
    id: string;
    scope_id: string;
    status: MemoryStatus;
    version: number;
    /**
     * Whether the caller may change it.
     */
    writable: boolean;
    editable_by: Editors;
    origin: Origin;
    created_at: string;
    updated_at: string;
};
/**
 * MemoryCreate
 */
export type MemoryCreate = {
    text: string;
    /**
     * Derived from the text when absent.
     */
    title?: string | null;
    tags?: Array<string>;
    /**
     * When it was said; now when absent.
     */
    said_at?: string | null;
    /**
     * When it stops being true.
     */
    expires_at?: string | null;
    /**
     * Attach it to every task that reads its scope.
     */
    pinned?: boolean;
    metadata?: {
        [key: string]: string | boolean | number | number;
    };
    /**
     * The personal scope when absent.
     */
    scope_id?: string | null;
};
/**
 * MemoryPage
 */
export type MemoryPage = {
    /**
     * Send it as `cursor` for the next page.
     */
    next_cursor: string | null;
    total: number;
    items: Array<Memory>;
};
/**
 * MemorySort
 */
export type MemorySort = 'created' | 'updated' | 'title';
/**
 * MemoryStatus
 */
export type MemoryStatus = 'active' | 'forgotten';
/**
 * MemoryUpdate
 *
 * Only what is sent changes, except that a derived title follows the text.
 */
export type MemoryUpdate = {
    text?: string | null;
    /**
     * An empty one is derived from the text.
     */
    title?: string | null;
    tags?: Array<string> | null;
    /**
     * Now, when only the text changes.
     */
    said_at?: string | null;
    /**
     * Null takes the end away.
     */
    expires_at?: string | null;
    pinned?: boolean | null;
    /**
     * Replaces all of it.
     */
    metadata?: {
        [key: string]: string | boolean | number | number;
    } | null;
    reason?: string | null;
};
/**
 * Message
 */
export type Message = {
    /**
     * Only what `user` says is learned.
     */
    role: string;
    text: string;
};
/**
 * Origin
 */
export type Origin = 'manual' | 'learned' | 'imported';
/**
 * Outcome
 */
export type Outcome = 'created' | 'duplicate' | 'supplemented' | 'review' | 'blocked';
/**
 * Outcomes
 *
 * What became of a turn's facts. All zero: nothing came to the gate.
 */
export type Outcomes = {
    created: number;
    duplicate: number;
    supplemented: number;
    review: number;
    blocked: number;
};
/**
 * PendingChange
 *
 * The caller's later word, which waits for review.
 */
export type PendingChange = {
    text: string;
    said_at: string;
};
/**
 * Problem
 *
 * An error, as RFC 9457 describes it.
 */
export type Problem = {
    type: string;
    title: string;
    status: number;
    /**
     * Stable: programs may branch on it.
     */
    code: string;
    detail: string;
    /**
     * Which case of `code` this is, for wording it.
     */
    reason?: string | null;
    /**
     * The values that `detail` speaks of.
     */
    params?: {
        [key: string]: unknown;
    } | null;
    /**
     * The memory that stands in the way.
     */
    memory_id?: string | null;
    /**
     * The memory's current version.
     */
    version?: number | null;
    /**
     * The ids at fault.
     */
    ids?: Array<string> | null;
    errors?: Array<FieldError> | null;
};
/**
 * Profile
 */
export type Profile = {
    /**
     * The block for the prompt; empty when nothing is relevant.
     */
    prompt: string;
    items: Array<RecalledMemory>;
    skipped: Array<SkippedMemory>;
    notes: Array<RecallNote>;
    /**
     * The budget that applied.
     */
    max_chars: number;
};
/**
 * PromotedMemory
 */
export type PromotedMemory = {
    title: string;
    text: string;
    tags: Array<string>;
    /**
     * When its present text was said.
     */
    said_at: string;
    expires_at: string | null;
    pinned: boolean;
    metadata: {
        [key: string]: string | boolean | number | number;
    };
    /**
     * Past `expires_at`, so recall leaves it out.
     */
    expired?: boolean;
    id: string;
    scope_id: string;
    status: MemoryStatus;
    version: number;
    /**
     * Whether the caller may change it.
     */
    writable: boolean;
    editable_by: Editors;
    origin: Origin;
    created_at: string;
    updated_at: string;
    /**
     * Set when the move waits for a review above.
     */
    review_id: string | null;
};
/**
 * Recall
 */
export type Recall = {
    /**
     * The block for the prompt; empty when nothing is relevant.
     */
    prompt: string;
    items: Array<RecalledMemory>;
    skipped: Array<SkippedMemory>;
    notes: Array<RecallNote>;
    /**
     * The budget that applied.
     */
    max_chars: number;
    status: RecallStatus;
    excerpts: Array<Excerpt>;
};
/**
 * RecallExplanation
 */
export type RecallExplanation = {
    /**
     * The block for the prompt; empty when nothing is relevant.
     */
    prompt: string;
    items: Array<RecalledMemory>;
    skipped: Array<SkippedMemory>;
    notes: Array<RecallNote>;
    /**
     * The budget that applied.
     */
    max_chars: number;
    status: RecallStatus;
    excerpts: Array<Excerpt>;
    /**
     * All that was weighed, best first.
     */
    candidates: Array<ExplainedMemory>;
};
/**
 * RecallNote
 */
export type RecallNote = 'shared_not_recalled' | 'injection_off' | 'literal_only' | 'index_building' | 'not_reranked';
/**
 * RecallReason
 *
 * Why a memory was taken or left.
 */
export type RecallReason = 'hand_picked' | 'similar_meaning' | 'matching_words' | 'over_budget' | 'below_cutoff' | 'not_found';
/**
 * RecallRequest
 */
export type RecallRequest = {
    /**
     * Only what has any of these tags.
     */
    tags?: Array<string>;
    /**
     * Only what has all of these values.
     */
    metadata?: {
        [key: string]: string | boolean | number | number;
    } | null;
    /**
     * Only what was said then or later.
     */
    since?: string | null;
    /**
     * Only what was said then or earlier.
     */
    until?: string | null;
    query: string;
    /**
     * When now is, with the asker's offset. Else now, in that of their last turn.
     */
    asked_at?: string | null;
    include_pinned?: boolean;
    /**
     * Also what is past its `expires_at`.
     */
    include_expired?: boolean;
    /**
     * Add excerpts of your own conversations.
     */
    conversations?: boolean;
    /**
     * Instead of the account's budget.
     */
    max_chars?: number | null;
    effort?: Effort | null;
    /**
     * Instead of the default cut-off; 0 lifts it.
     */
    min_score?: number | null;
    /**
     * Also read this scope and its ancestors.
     */
    scope_id?: string | null;
    /**
     * Hand-picked memories, which come first.
     */
    memory_ids?: Array<string>;
    /**
     * A deadline shorter than the account's.
     */
    timeout_ms?: number | null;
    /**
     * Memories and excerpts that the conversation has already.
     */
    exclude_ids?: Array<string>;
    /**
     * This conversation, which is not quoted to itself.
     */
    session_id?: string | null;
};
/**
 * RecallStatus
 */
export type RecallStatus = 'ok' | 'timed_out';
/**
 * RecallToolRequest
 */
export type RecallToolRequest = {
    /**
     * Only what has any of these tags.
     */
    tags?: Array<string>;
    /**
     * Only what has all of these values.
     */
    metadata?: {
        [key: string]: string | boolean | number | number;
    } | null;
    /**
     * Only what was said then or later.
     */
    since?: string | null;
    /**
     * Only what was said then or earlier.
     */
    until?: string | null;
    query: string;
    /**
     * When now is, with the asker's offset. Else now, in that of their last turn.
     */
    asked_at?: string | null;
    include_pinned?: boolean;
    /**
     * Also what is past its `expires_at`.
     */
    include_expired?: boolean;
    /**
     * Add excerpts of your own conversations.
     */
    conversations?: boolean;
    /**
     * Instead of the account's budget.
     */
    max_chars?: number | null;
    effort?: Effort | null;
    /**
     * Instead of the default cut-off; 0 lifts it.
     */
    min_score?: number | null;
};
/**
 * RecalledMemory
 */
export type RecalledMemory = {
    title: string;
    text: string;
    tags: Array<string>;
    /**
     * When its present text was said.
     */
    said_at: string;
    expires_at: string | null;
    pinned: boolean;
    metadata: {
        [key: string]: string | boolean | number | number;
    };
    /**
     * Past `expires_at`, so recall leaves it out.
     */
    expired?: boolean;
    id: string;
    scope_id: string;
    scope_kind: ScopeKind;
    updated_at: string;
    score: number;
    reason: RecallReason;
    /**
     * What it takes of the budget.
     */
    chars: number;
    /**
     * Attached for its pin; `reason` is then `hand_picked`.
     */
    standing: boolean;
    pending_change: PendingChange | null;
};
/**
 * Relation
 */
export type Relation = 'new' | 'duplicate' | 'supplement' | 'conflict' | 'correction';
/**
 * Remembered
 */
export type Remembered = {
    outcome: Outcome;
    /**
     * Null when it was blocked.
     */
    relation: Relation | null;
    memory_id: string | null;
    review_id: string | null;
    /**
     * Why it was blocked.
     */
    reason?: string | null;
};
/**
 * Review
 */
export type Review = {
    id: string;
    scope_id: string;
    status: ReviewStatus;
    relation: Relation;
    title: string | null;
    /**
     * What is proposed.
     */
    text: string;
    tags: Array<string>;
    said_at: string;
    expires_at: string | null;
    pinned: boolean;
    metadata: {
        [key: string]: string | boolean | number | number;
    };
    /**
     * Grows with each edit of the proposal.
     */
    version: number;
    /**
     * The title that approval gives the memory.
     */
    resulting_title: string;
    reason: string | null;
    /**
     * The memory that it bears on.
     */
    target_id: string | null;
    /**
     * When this is an ancestor, approval leaves the target alone.
     */
    target_scope_id: string | null;
    /**
     * The target's version when this was proposed.
     */
    target_version: number | null;
    target_title: string | null;
    /**
     * If forgotten, approval leaves it so.
     */
    target_status: MemoryStatus | null;
    /**
     * The target's version now.
     */
    current_version: number | null;
    current_text: string | null;
    /**
     * Approval moves a memory up into this scope.
     */
    promotion: boolean;
    /**
     * What approval made or changed.
     */
    memory_id: string | null;
    /**
     * Whether the caller may settle it.
     */
    writable: boolean;
    proposer_id: string;
    proposer_name: string;
    /**
     * It was learned, not proposed by an agent or promoted.
     */
    from_turn: boolean;
    /**
     * The turn that it was learned from.
     */
    source: Source | null;
    created_at: string;
    settled_at: string | null;
};
/**
 * ReviewAction
 */
export type ReviewAction = 'approve' | 'reject' | 'undo';
/**
 * ReviewBatch
 */
export type ReviewBatch = {
    action: ReviewAction;
    items: Array<ReviewBatchItem>;
};
/**
 * ReviewBatchItem
 *
 * Rejecting reads only `id` and `version`, and undoing only `id`.
 */
export type ReviewBatchItem = {
    /**
     * Approve this instead of the proposed text.
     */
    text?: string | null;
    /**
     * Add a memory, and leave the target as it is.
     */
    keep_both?: boolean;
    /**
     * Needed when the target has changed since the proposal.
     */
    target_version?: number | null;
    /**
     * The proposal's version that you saw. 409 if it was edited since.
     */
    version?: number | null;
    /**
     * The memory's title. An empty one is derived.
     */
    title?: string | null;
    /**
     * All of the memory's tags.
     */
    tags?: Array<string> | null;
    pinned?: boolean | null;
    id: string;
};
/**
 * ReviewBatchResult
 */
export type ReviewBatchResult = {
    items: Array<Review>;
};
/**
 * ReviewMode
 */
export type ReviewMode = 'auto' | 'manual';
/**
 * ReviewPage
 */
export type ReviewPage = {
    /**
     * Send it as `cursor` for the next page.
     */
    next_cursor: string | null;
    total: number;
    items: Array<Review>;
};
/**
 * ReviewStatus
 */
export type ReviewStatus = 'pending' | 'approved' | 'rejected';
/**
 * ReviewUpdate
 *
 * Changes the proposal and leaves it pending.
 */
export type ReviewUpdate = {
    text?: string | null;
    title?: string | null;
    tags?: Array<string> | null;
    /**
     * 409 unless it is still this one.
     */
    version?: number | null;
};
/**
 * Role
 */
export type Role = 'viewer' | 'editor' | 'admin';
/**
 * Scope
 */
export type Scope = {
    id: string;
    kind: ScopeKind;
    name: string;
    parent_id: string | null;
    external_id: string | null;
    /**
     * The caller's.
     */
    role: Role;
    writable: boolean;
    active_count: number;
    forgotten_count: number;
    created_at: string;
};
/**
 * ScopeCreate
 */
export type ScopeCreate = {
    kind: ScopeKind;
    name: string;
    /**
     * A project without one becomes a personal project.
     */
    parent_id?: string | null;
    /**
     * Your own id for the scope. Sending it again gives the same scope.
     */
    external_id?: string | null;
};
/**
 * ScopeKind
 */
export type ScopeKind = 'personal' | 'organization' | 'project' | 'topic';
/**
 * ScopePage
 */
export type ScopePage = {
    /**
     * Send it as `cursor` for the next page.
     */
    next_cursor: string | null;
    total: number;
    items: Array<Scope>;
};
/**
 * ScopeUpdate
 */
export type ScopeUpdate = {
    name: string;
};
/**
 * SearchHit
 */
export type SearchHit = {
    title: string;
    text: string;
    tags: Array<string>;
    /**
     * When its present text was said.
     */
    said_at: string;
    expires_at: string | null;
    pinned: boolean;
    metadata: {
        [key: string]: string | boolean | number | number;
    };
    /**
     * Past `expires_at`, so recall leaves it out.
     */
    expired?: boolean;
    id: string;
    scope_id: string;
    status: MemoryStatus;
    version: number;
    /**
     * Whether the caller may change it.
     */
    writable: boolean;
    editable_by: Editors;
    origin: Origin;
    created_at: string;
    updated_at: string;
    score: number;
};
/**
 * SearchResult
 */
export type SearchResult = {
    /**
     * Send it as `cursor` for the next page.
     */
    next_cursor: string | null;
    total: number;
    items: Array<SearchHit>;
    notes: Array<RecallNote>;
};
/**
 * ServiceGrant
 *
 * What a service may do for the user that it names in `Banz-Act-As`.
 */
export type ServiceGrant = {
    /**
     * It acts only for these organizations' people, and only inside them.
     */
    organization_ids: Array<string>;
    /**
     * The operation ids that it may call. With `end_users`, `*` is all that it can.
     */
    operations: Array<string>;
    /**
     * It may also reach those people's personal memory.
     */
    personal?: boolean;
    /**
     * It makes and serves users of its own, who belong to the token's name. Then `organization_ids` is empty, and both lists may be left out.
     */
    end_users?: boolean;
    /**
     * What a new end user starts with.
     */
    settings?: SettingsUpdate | null;
};
/**
 * ServiceTokenCreate
 */
export type ServiceTokenCreate = {
    name: string;
    read_only?: boolean;
    expires_at?: string | null;
    service: ServiceGrant;
};
/**
 * Settings
 */
export type Settings = {
    /**
     * Store finished turns and learn from them.
     */
    learn_from_turns?: boolean;
    /**
     * `manual` sends all that is learned to review.
     */
    review_mode?: ReviewMode;
    /**
     * Let your turns teach shared scopes.
     */
    topic_learning?: boolean;
    /**
     * When off, recall gives only hand-picked memories.
     */
    inject?: boolean;
    /**
     * Recall organization, project and topic memory.
     */
    recall_shared?: boolean;
    /**
     * Recall's deadline.
     */
    recall_timeout_seconds?: number;
    /**
     * Recall's budget, wrapper included.
     */
    max_inject_chars?: number;
    /**
     * The most results that a search gives.
     */
    search_limit?: number;
    /**
     * `newest` settles a sure conflict in your own scopes by what was said last.
     */
    conflict_mode?: ConflictMode;
    /**
     * Recall excerpts of your conversations.
     */
    recall_conversations?: boolean;
    /**
     * How long a turn's text is kept after it arrived. The server may cap it.
     */
    keep_conversations_days?: number;
};
/**
 * SettingsUpdate
 *
 * Only what is sent changes.
 */
export type SettingsUpdate = {
    learn_from_turns?: boolean | null;
    review_mode?: ReviewMode | null;
    topic_learning?: boolean | null;
    inject?: boolean | null;
    recall_shared?: boolean | null;
    recall_timeout_seconds?: number | null;
    max_inject_chars?: number | null;
    search_limit?: number | null;
    conflict_mode?: ConflictMode | null;
    recall_conversations?: boolean | null;
    keep_conversations_days?: number | null;
};
/**
 * SignInCode
 */
export type SignInCode = {
    /**
     * Good for one sign-in.
     */
    code: string;
};
/**
 * SkippedMemory
 */
export type SkippedMemory = {
    id: string;
    reason: RecallReason;
};
/**
 * Source
 *
 * A turn that a memory was learned from. Only its owner sees more than who and when.
 */
export type Source = {
    id: string;
    user_id: string;
    user_name: string;
    ended_at: string;
    session_id: string | null;
    turn_id: string | null;
    messages: Array<Message> | null;
};
/**
 * SourcePage
 */
export type SourcePage = {
    /**
     * Send it as `cursor` for the next page.
     */
    next_cursor: string | null;
    total: number;
    items: Array<Source>;
};
/**
 * Status
 */
export type Status = {
    learner: string;
    learn_from_turns: boolean;
    /**
     * Not yet learned from; failed ones too.
     */
    turns_waiting: number;
    turns_ready: number;
    jobs_failed: number;
    reviews_pending: number;
    /**
     * Why jobs are waiting, if they are held up.
     */
    waiting_reason: string | null;
    /**
     * The kind of `waiting_reason`.
     */
    waiting_reason_code?: string | null;
    /**
     * The index's while it fails, else the last job's.
     */
    last_error: string | null;
    /**
     * The kind of `last_error`.
     */
    last_error_code?: string | null;
    last_error_at: string | null;
    index: IndexStatus;
};
/**
 * Token
 */
export type Token = {
    id: string;
    user_id: string;
    name: string;
    read_only: boolean;
    service: ServiceGrant | null;
    /**
     * `banz serve` gave it to the CLI, which stops working without it.
     */
    used_by_server?: boolean;
    expires_at: string | null;
    created_at: string;
};
/**
 * TokenCreate
 */
export type TokenCreate = {
    name: string;
    read_only?: boolean;
    expires_at?: string | null;
};
/**
 * TokenPage
 */
export type TokenPage = {
    /**
     * Send it as `cursor` for the next page.
     */
    next_cursor: string | null;
    total: number;
    items: Array<Token>;
};
/**
 * Turn
 */
export type Turn = {
    id: string;
    session_id: string;
    turn_id: string;
    scope_id: string;
    /**
     * Null once they are no longer kept.
     */
    messages: Array<Message> | null;
    metadata: {
        [key: string]: string | boolean | number | number;
    };
    ended_at: string;
    created_at: string;
    job_id: string;
    /**
     * Its job's.
     */
    status: JobStatus;
    facts: Array<Finding>;
};
/**
 * TurnAccepted
 */
export type TurnAccepted = {
    /**
     * Null when learning from turns is off.
     */
    job_id: string | null;
};
/**
 * TurnCreate
 */
export type TurnCreate = {
    session_id: string;
    turn_id: string;
    messages: Array<ContentMessage | Message>;
    /**
     * With your offset: "tomorrow" counts from it. Now, in UTC, when absent.
     */
    ended_at?: string | null;
    /**
     * Where the conversation took place.
     */
    scope_id?: string | null;
    /**
     * Goes to what is learned from it.
     */
    metadata?: {
        [key: string]: string | boolean | number | number;
    };
    /**
     * One of many past turns: it yields to live ones.
     */
    bulk?: boolean;
};
/**
 * TurnPage
 */
export type TurnPage = {
    /**
     * Send it as `cursor` for the next page.
     */
    next_cursor: string | null;
    total: number;
    items: Array<Turn>;
};
/**
 * User
 */
export type User = {
    id: string;
    name: string;
    is_admin: boolean;
    external_id: string | null;
    created_at: string;
};
/**
 * UserCreate
 */
export type UserCreate = {
    name: string;
    /**
     * A server admin manages users and the index.
     */
    is_admin?: boolean;
    /**
     * Your own id for the user. Sending it again gives the same user.
     */
    external_id?: string | null;
};
/**
 * UserPage
 */
export type UserPage = {
    /**
     * Send it as `cursor` for the next page.
     */
    next_cursor: string | null;
    total: number;
    items: Array<User>;
};
/**
 * Version
 */
export type Version = {
    title: string;
    text: string;
    tags: Array<string>;
    /**
     * When its present text was said.
     */
    said_at: string;
    expires_at: string | null;
    pinned: boolean;
    metadata: {
        [key: string]: string | boolean | number | number;
    };
    /**
     * Past `expires_at`, so recall leaves it out.
     */
    expired?: boolean;
    version: number;
    scope_id: string;
    status: MemoryStatus;
    action: VersionAction;
    reason: string | null;
    actor_id: string | null;
    actor_name: string | null;
    created_at: string;
};
/**
 * VersionAction
 */
export type VersionAction = 'created' | 'imported' | 'corrected' | 'supplemented' | 'reverted' | 'tagged' | 'forgotten' | 'restored' | 'promoted' | 'merged';
/**
 * VersionPage
 */
export type VersionPage = {
    /**
     * Send it as `cursor` for the next page.
     */
    next_cursor: string | null;
    total: number;
    items: Array<Version>;
};
export type RecallMemoriesData = {
    body: RecallRequest;
    headers?: {
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path?: never;
    query?: never;
    url: '/v1/recall';
};
export type RecallMemoriesErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Request Timeout
     */
    408: Problem;
    /**
     * Request Entity Too Large
     */
    413: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type RecallMemoriesError = RecallMemoriesErrors[keyof RecallMemoriesErrors];
export type RecallMemoriesResponses = {
    /**
     * Successful Response
     */
    200: Recall;
};
export type RecallMemoriesResponse = RecallMemoriesResponses[keyof RecallMemoriesResponses];
export type SearchMemoriesData = {
    body?: never;
    headers?: {
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path?: never;
    query?: {
        /**
         * Only what has any of these tags.
         */
        tags?: Array<string>;
        /**
         * A JSON object: only what has all of its values.
         */
        metadata?: string | null;
        /**
         * Only what was said then or later.
         */
        since?: string | null;
        /**
         * Only what was said then or earlier.
         */
        until?: string | null;
        /**
         * When empty, the filters alone give the newest first.
         */
        query?: string;
        /**
         * When now is, with the asker's offset. Else now, in that of their last turn.
         */
        asked_at?: string | null;
        /**
         * All readable scopes when absent.
         */
        scope_id?: string | null;
        /**
         * Instead of the account's setting.
         */
        limit?: number | null;
    };
    url: '/v1/search';
};
export type SearchMemoriesErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type SearchMemoriesError = SearchMemoriesErrors[keyof SearchMemoriesErrors];
export type SearchMemoriesResponses = {
    /**
     * Successful Response
     */
    200: SearchResult;
};
export type SearchMemoriesResponse = SearchMemoriesResponses[keyof SearchMemoriesResponses];
export type GetProfileData = {
    body?: never;
    headers?: {
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path?: never;
    query?: {
        /**
         * Only what has any of these tags.
         */
        tags?: Array<string>;
        /**
         * A JSON object: only what has all of its values.
         */
        metadata?: string | null;
        /**
         * Only what was said then or later.
         */
        since?: string | null;
        /**
         * Only what was said then or earlier.
         */
        until?: string | null;
        /**
         * Also the pins of this scope and its ancestors.
         */
        scope_id?: string | null;
        /**
         * Instead of the account's budget.
         */
        max_chars?: number | null;
        pinned_only?: boolean;
    };
    url: '/v1/profile';
};
export type GetProfileErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type GetProfileError = GetProfileErrors[keyof GetProfileErrors];
export type GetProfileResponses = {
    /**
     * Successful Response
     */
    200: Profile;
};
export type GetProfileResponse = GetProfileResponses[keyof GetProfileResponses];
export type SearchExcerptsData = {
    body?: never;
    headers?: {
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path?: never;
    query?: {
        /**
         * Only what has any of these tags.
         */
        tags?: Array<string>;
        /**
         * A JSON object: only what has all of its values.
         */
        metadata?: string | null;
        /**
         * Only what was said then or later.
         */
        since?: string | null;
        /**
         * Only what was said then or earlier.
         */
        until?: string | null;
        /**
         * When empty, the filters alone give the newest first.
         */
        query?: string;
        /**
         * When now is, with the asker's offset. Else now, in that of their last turn.
         */
        asked_at?: string | null;
        /**
         * All readable scopes when absent.
         */
        scope_id?: string | null;
        /**
         * Instead of the account's setting.
         */
        limit?: number | null;
        /**
         * Only this conversation.
         */
        session_id?: string | null;
        /**
         * Also what is past its `expires_at`.
         */
        include_expired?: boolean;
    };
    url: '/v1/excerpts';
};
export type SearchExcerptsErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type SearchExcerptsError = SearchExcerptsErrors[keyof SearchExcerptsErrors];
export type SearchExcerptsResponses = {
    /**
     * Successful Response
     */
    200: ExcerptPage;
};
export type SearchExcerptsResponse = SearchExcerptsResponses[keyof SearchExcerptsResponses];
export type ListMemoriesData = {
    body?: never;
    headers?: {
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path?: never;
    query?: {
        /**
         * Only what has any of these tags.
         */
        tags?: Array<string>;
        /**
         * A JSON object: only what has all of its values.
         */
        metadata?: string | null;
        /**
         * Only what was said then or later.
         */
        since?: string | null;
        /**
         * Only what was said then or earlier.
         */
        until?: string | null;
        limit?: number;
        cursor?: string | null;
        /**
         * All readable scopes when absent.
         */
        scope_id?: string | null;
        status?: MemoryStatus;
        /**
         * A substring of the title, the text or a tag, in any case or width.
         */
        q?: string | null;
        tag?: string | null;
        pinned?: boolean | null;
        expired?: boolean | null;
        /**
         * The start of an id.
         */
        id_prefix?: string | null;
        /**
         * Newest first, or by title.
         */
        sort?: MemorySort;
    };
    url: '/v1/memories';
};
export type ListMemoriesErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type ListMemoriesError = ListMemoriesErrors[keyof ListMemoriesErrors];
export type ListMemoriesResponses = {
    /**
     * Successful Response
     */
    200: MemoryPage;
};
export type ListMemoriesResponse = ListMemoriesResponses[keyof ListMemoriesResponses];
export type CreateMemoryData = {
    body: MemoryCreate;
    headers?: {
        /**
         * A retry with the same key, within a day, does nothing twice.
         */
        'Idempotency-Key'?: string | null;
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path?: never;
    query?: never;
    url: '/v1/memories';
};
export type CreateMemoryErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Request Timeout
     */
    408: Problem;
    /**
     * Conflict
     */
    409: Problem;
    /**
     * Request Entity Too Large
     */
    413: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type CreateMemoryError = CreateMemoryErrors[keyof CreateMemoryErrors];
export type CreateMemoryResponses = {
    /**
     * Successful Response
     */
    201: Memory;
};
export type CreateMemoryResponse = CreateMemoryResponses[keyof CreateMemoryResponses];
export type ApplyBatchData = {
    body: Batch;
    headers?: {
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path?: never;
    query?: never;
    url: '/v1/memories/batch';
};
export type ApplyBatchErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Request Timeout
     */
    408: Problem;
    /**
     * Conflict
     */
    409: Problem;
    /**
     * Request Entity Too Large
     */
    413: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type ApplyBatchError = ApplyBatchErrors[keyof ApplyBatchErrors];
export type ApplyBatchResponses = {
    /**
     * Successful Response
     */
    200: BatchResult;
};
export type ApplyBatchResponse = ApplyBatchResponses[keyof ApplyBatchResponses];
export type EraseMemoryData = {
    body?: never;
    headers?: {
        /**
         * The version that you saw. If it is stale, the answer is 412.
         */
        'If-Match'?: string | null;
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path: {
        memory_id: string;
    };
    query?: never;
    url: '/v1/memories/{memory_id}';
};
export type EraseMemoryErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Precondition Failed
     */
    412: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type EraseMemoryError = EraseMemoryErrors[keyof EraseMemoryErrors];
export type EraseMemoryResponses = {
    /**
     * Successful Response
     */
    204: void;
};
export type EraseMemoryResponse = EraseMemoryResponses[keyof EraseMemoryResponses];
export type GetMemoryData = {
    body?: never;
    headers?: {
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path: {
        memory_id: string;
    };
    query?: never;
    url: '/v1/memories/{memory_id}';
};
export type GetMemoryErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type GetMemoryError = GetMemoryErrors[keyof GetMemoryErrors];
export type GetMemoryResponses = {
    /**
     * Successful Response
     */
    200: Memory;
};
export type GetMemoryResponse = GetMemoryResponses[keyof GetMemoryResponses];
export type CorrectMemoryData = {
    body: MemoryUpdate;
    headers?: {
        /**
         * The version that you saw. If it is stale, the answer is 412.
         */
        'If-Match'?: string | null;
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path: {
        memory_id: string;
    };
    query?: never;
    url: '/v1/memories/{memory_id}';
};
export type CorrectMemoryErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Request Timeout
     */
    408: Problem;
    /**
     * Conflict
     */
    409: Problem;
    /**
     * Precondition Failed
     */
    412: Problem;
    /**
     * Request Entity Too Large
     */
    413: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type CorrectMemoryError = CorrectMemoryErrors[keyof CorrectMemoryErrors];
export type CorrectMemoryResponses = {
    /**
     * Successful Response
     */
    200: Memory;
};
export type CorrectMemoryResponse = CorrectMemoryResponses[keyof CorrectMemoryResponses];
export type ForgetMemoryData = {
    body?: never;
    headers?: {
        /**
         * The version that you saw. If it is stale, the answer is 412.
         */
        'If-Match'?: string | null;
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path: {
        memory_id: string;
    };
    query?: never;
    url: '/v1/memories/{memory_id}/forget';
};
export type ForgetMemoryErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Precondition Failed
     */
    412: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type ForgetMemoryError = ForgetMemoryErrors[keyof ForgetMemoryErrors];
export type ForgetMemoryResponses = {
    /**
     * Successful Response
     */
    200: Memory;
};
export type ForgetMemoryResponse = ForgetMemoryResponses[keyof ForgetMemoryResponses];
export type RestoreMemoryData = {
    body?: never;
    headers?: {
        /**
         * The version that you saw. If it is stale, the answer is 412.
         */
        'If-Match'?: string | null;
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path: {
        memory_id: string;
    };
    query?: never;
    url: '/v1/memories/{memory_id}/restore';
};
export type RestoreMemoryErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Precondition Failed
     */
    412: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type RestoreMemoryError = RestoreMemoryErrors[keyof RestoreMemoryErrors];
export type RestoreMemoryResponses = {
    /**
     * Successful Response
     */
    200: Memory;
};
export type RestoreMemoryResponse = RestoreMemoryResponses[keyof RestoreMemoryResponses];
export type PromoteMemoryData = {
    body?: never;
    headers?: {
        /**
         * The version that you saw. If it is stale, the answer is 412.
         */
        'If-Match'?: string | null;
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path: {
        memory_id: string;
    };
    query?: never;
    url: '/v1/memories/{memory_id}/promote';
};
export type PromoteMemoryErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Conflict
     */
    409: Problem;
    /**
     * Precondition Failed
     */
    412: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type PromoteMemoryError = PromoteMemoryErrors[keyof PromoteMemoryErrors];
export type PromoteMemoryResponses = {
    /**
     * Successful Response
     */
    200: PromotedMemory;
    /**
     * Accepted
     */
    202: PromotedMemory;
};
export type PromoteMemoryResponse = PromoteMemoryResponses[keyof PromoteMemoryResponses];
export type ListVersionsData = {
    body?: never;
    headers?: {
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path: {
        memory_id: string;
    };
    query?: {
        limit?: number;
        cursor?: string | null;
    };
    url: '/v1/memories/{memory_id}/versions';
};
export type ListVersionsErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type ListVersionsError = ListVersionsErrors[keyof ListVersionsErrors];
export type ListVersionsResponses = {
    /**
     * Successful Response
     */
    200: VersionPage;
};
export type ListVersionsResponse = ListVersionsResponses[keyof ListVersionsResponses];
export type RevertMemoryData = {
    body?: never;
    headers?: {
        /**
         * The version that you saw. If it is stale, the answer is 412.
         */
        'If-Match'?: string | null;
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path: {
        memory_id: string;
        version: number;
    };
    query?: never;
    url: '/v1/memories/{memory_id}/versions/{version}/revert';
};
export type RevertMemoryErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Conflict
     */
    409: Problem;
    /**
     * Precondition Failed
     */
    412: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type RevertMemoryError = RevertMemoryErrors[keyof RevertMemoryErrors];
export type RevertMemoryResponses = {
    /**
     * Successful Response
     */
    200: Memory;
};
export type RevertMemoryResponse = RevertMemoryResponses[keyof RevertMemoryResponses];
export type ListSourcesData = {
    body?: never;
    headers?: {
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path: {
        memory_id: string;
    };
    query?: {
        limit?: number;
        cursor?: string | null;
    };
    url: '/v1/memories/{memory_id}/sources';
};
export type ListSourcesErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type ListSourcesError = ListSourcesErrors[keyof ListSourcesErrors];
export type ListSourcesResponses = {
    /**
     * Successful Response
     */
    200: SourcePage;
};
export type ListSourcesResponse = ListSourcesResponses[keyof ListSourcesResponses];
export type SubmitTurnData = {
    body: TurnCreate;
    headers?: {
        /**
         * A retry with the same key, within a day, does nothing twice.
         */
        'Idempotency-Key'?: string | null;
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path?: never;
    query?: never;
    url: '/v1/turns';
};
export type SubmitTurnErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Request Timeout
     */
    408: Problem;
    /**
     * Request Entity Too Large
     */
    413: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type SubmitTurnError = SubmitTurnErrors[keyof SubmitTurnErrors];
export type SubmitTurnResponses = {
    /**
     * Successful Response
     */
    202: TurnAccepted;
};
export type SubmitTurnResponse = SubmitTurnResponses[keyof SubmitTurnResponses];
export type RememberFactData = {
    body: MemoryCreate;
    headers?: {
        /**
         * A retry with the same key, within a day, does nothing twice.
         */
        'Idempotency-Key'?: string | null;
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path?: never;
    query?: never;
    url: '/v1/remember';
};
export type RememberFactErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Request Timeout
     */
    408: Problem;
    /**
     * Request Entity Too Large
     */
    413: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type RememberFactError = RememberFactErrors[keyof RememberFactErrors];
export type RememberFactResponses = {
    /**
     * Successful Response
     */
    200: Remembered;
};
export type RememberFactResponse = RememberFactResponses[keyof RememberFactResponses];
export type ListSessionsData = {
    body?: never;
    headers?: {
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path?: never;
    query?: {
        limit?: number;
        cursor?: string | null;
    };
    url: '/v1/sessions';
};
export type ListSessionsErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type ListSessionsError = ListSessionsErrors[keyof ListSessionsErrors];
export type ListSessionsResponses = {
    /**
     * Successful Response
     */
    200: ConversationPage;
};
export type ListSessionsResponse = ListSessionsResponses[keyof ListSessionsResponses];
export type LearnSessionData = {
    body?: never;
    headers?: {
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path: {
        session_id: string;
    };
    query?: never;
    url: '/v1/sessions/{session_id}/learn';
};
export type LearnSessionErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Conflict
     */
    409: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type LearnSessionError = LearnSessionErrors[keyof LearnSessionErrors];
export type LearnSessionResponses = {
    /**
     * Successful Response
     */
    202: LearningStarted;
};
export type LearnSessionResponse = LearnSessionResponses[keyof LearnSessionResponses];
export type ListTurnsData = {
    body?: never;
    headers?: {
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path: {
        session_id: string;
    };
    query?: {
        limit?: number;
        cursor?: string | null;
    };
    url: '/v1/sessions/{session_id}/turns';
};
export type ListTurnsErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type ListTurnsError = ListTurnsErrors[keyof ListTurnsErrors];
export type ListTurnsResponses = {
    /**
     * Successful Response
     */
    200: TurnPage;
};
export type ListTurnsResponse = ListTurnsResponses[keyof ListTurnsResponses];
export type EraseSessionData = {
    body?: never;
    headers?: {
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path: {
        session_id: string;
    };
    query?: {
        /**
         * Forget what was learned only from it.
         */
        memories?: boolean;
    };
    url: '/v1/sessions/{session_id}';
};
export type EraseSessionErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type EraseSessionError = EraseSessionErrors[keyof EraseSessionErrors];
export type EraseSessionResponses = {
    /**
     * Successful Response
     */
    204: void;
};
export type EraseSessionResponse = EraseSessionResponses[keyof EraseSessionResponses];
export type ListJobsData = {
    body?: never;
    headers?: {
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path?: never;
    query?: {
        limit?: number;
        cursor?: string | null;
        status?: JobStatus | null;
        session_id?: string | null;
        /**
         * The start of an id.
         */
        id_prefix?: string | null;
    };
    url: '/v1/jobs';
};
export type ListJobsErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type ListJobsError = ListJobsErrors[keyof ListJobsErrors];
export type ListJobsResponses = {
    /**
     * Successful Response
     */
    200: JobPage;
};
export type ListJobsResponse = ListJobsResponses[keyof ListJobsResponses];
export type GetJobData = {
    body?: never;
    headers?: {
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path: {
        job_id: string;
    };
    query?: never;
    url: '/v1/jobs/{job_id}';
};
export type GetJobErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type GetJobError = GetJobErrors[keyof GetJobErrors];
export type GetJobResponses = {
    /**
     * Successful Response
     */
    200: Job;
};
export type GetJobResponse = GetJobResponses[keyof GetJobResponses];
export type ResumeJobData = {
    body?: never;
    headers?: {
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path: {
        job_id: string;
    };
    query?: never;
    url: '/v1/jobs/{job_id}/resume';
};
export type ResumeJobErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Conflict
     */
    409: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type ResumeJobError = ResumeJobErrors[keyof ResumeJobErrors];
export type ResumeJobResponses = {
    /**
     * Successful Response
     */
    200: Job;
};
export type ResumeJobResponse = ResumeJobResponses[keyof ResumeJobResponses];
export type CancelJobData = {
    body?: never;
    headers?: {
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path: {
        job_id: string;
    };
    query?: never;
    url: '/v1/jobs/{job_id}/cancel';
};
export type CancelJobErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Conflict
     */
    409: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type CancelJobError = CancelJobErrors[keyof CancelJobErrors];
export type CancelJobResponses = {
    /**
     * Successful Response
     */
    200: Job;
};
export type CancelJobResponse = CancelJobResponses[keyof CancelJobResponses];
export type ProposeCorrectionData = {
    body: CorrectionCreate;
    headers?: {
        /**
         * A retry with the same key, within a day, does nothing twice.
         */
        'Idempotency-Key'?: string | null;
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path: {
        memory_id: string;
    };
    query?: never;
    url: '/v1/memories/{memory_id}/corrections';
};
export type ProposeCorrectionErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Request Timeout
     */
    408: Problem;
    /**
     * Conflict
     */
    409: Problem;
    /**
     * Request Entity Too Large
     */
    413: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type ProposeCorrectionError = ProposeCorrectionErrors[keyof ProposeCorrectionErrors];
export type ProposeCorrectionResponses = {
    /**
     * Successful Response
     */
    202: Remembered;
};
export type ProposeCorrectionResponse = ProposeCorrectionResponses[keyof ProposeCorrectionResponses];
export type ListReviewsData = {
    body?: never;
    headers?: {
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path?: never;
    query?: {
        limit?: number;
        cursor?: string | null;
        status?: ReviewStatus;
        scope_id?: string | null;
        relation?: Relation | null;
    };
    url: '/v1/reviews';
};
export type ListReviewsErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type ListReviewsError = ListReviewsErrors[keyof ListReviewsErrors];
export type ListReviewsResponses = {
    /**
     * Successful Response
     */
    200: ReviewPage;
};
export type ListReviewsResponse = ListReviewsResponses[keyof ListReviewsResponses];
export type SettleReviewsData = {
    body: ReviewBatch;
    headers?: {
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path?: never;
    query?: never;
    url: '/v1/reviews/batch';
};
export type SettleReviewsErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Request Timeout
     */
    408: Problem;
    /**
     * Conflict
     */
    409: Problem;
    /**
     * Request Entity Too Large
     */
    413: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type SettleReviewsError = SettleReviewsErrors[keyof SettleReviewsErrors];
export type SettleReviewsResponses = {
    /**
     * Successful Response
     */
    200: ReviewBatchResult;
};
export type SettleReviewsResponse = SettleReviewsResponses[keyof SettleReviewsResponses];
export type GetReviewData = {
    body?: never;
    headers?: {
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path: {
        review_id: string;
    };
    query?: never;
    url: '/v1/reviews/{review_id}';
};
export type GetReviewErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type GetReviewError = GetReviewErrors[keyof GetReviewErrors];
export type GetReviewResponses = {
    /**
     * Successful Response
     */
    200: Review;
};
export type GetReviewResponse = GetReviewResponses[keyof GetReviewResponses];
export type EditReviewData = {
    body: ReviewUpdate;
    headers?: {
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path: {
        review_id: string;
    };
    query?: never;
    url: '/v1/reviews/{review_id}';
};
export type EditReviewErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Request Timeout
     */
    408: Problem;
    /**
     * Conflict
     */
    409: Problem;
    /**
     * Request Entity Too Large
     */
    413: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type EditReviewError = EditReviewErrors[keyof EditReviewErrors];
export type EditReviewResponses = {
    /**
     * Successful Response
     */
    200: Review;
};
export type EditReviewResponse = EditReviewResponses[keyof EditReviewResponses];
export type ApproveReviewData = {
    /**
     * Approval
     */
    body?: Approval | null;
    headers?: {
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path: {
        review_id: string;
    };
    query?: never;
    url: '/v1/reviews/{review_id}/approve';
};
export type ApproveReviewErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Request Timeout
     */
    408: Problem;
    /**
     * Conflict
     */
    409: Problem;
    /**
     * Request Entity Too Large
     */
    413: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type ApproveReviewError = ApproveReviewErrors[keyof ApproveReviewErrors];
export type ApproveReviewResponses = {
    /**
     * Successful Response
     */
    200: Review;
};
export type ApproveReviewResponse = ApproveReviewResponses[keyof ApproveReviewResponses];
export type RejectReviewData = {
    body?: never;
    headers?: {
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path: {
        review_id: string;
    };
    query?: never;
    url: '/v1/reviews/{review_id}/reject';
};
export type RejectReviewErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Conflict
     */
    409: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type RejectReviewError = RejectReviewErrors[keyof RejectReviewErrors];
export type RejectReviewResponses = {
    /**
     * Successful Response
     */
    200: Review;
};
export type RejectReviewResponse = RejectReviewResponses[keyof RejectReviewResponses];
export type UndoReviewData = {
    body?: never;
    headers?: {
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path: {
        review_id: string;
    };
    query?: never;
    url: '/v1/reviews/{review_id}/undo';
};
export type UndoReviewErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Conflict
     */
    409: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type UndoReviewError = UndoReviewErrors[keyof UndoReviewErrors];
export type UndoReviewResponses = {
    /**
     * Successful Response
     */
    200: Review;
};
export type UndoReviewResponse = UndoReviewResponses[keyof UndoReviewResponses];
export type ExplainRecallData = {
    body: RecallToolRequest;
    headers?: {
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path?: never;
    query?: never;
    url: '/v1/tools/recall';
};
export type ExplainRecallErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Request Timeout
     */
    408: Problem;
    /**
     * Request Entity Too Large
     */
    413: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type ExplainRecallError = ExplainRecallErrors[keyof ExplainRecallErrors];
export type ExplainRecallResponses = {
    /**
     * Successful Response
     */
    200: RecallExplanation;
};
export type ExplainRecallResponse = ExplainRecallResponses[keyof ExplainRecallResponses];
export type GetIndexData = {
    body?: never;
    headers?: {
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path?: never;
    query?: never;
    url: '/v1/index';
};
export type GetIndexErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type GetIndexError = GetIndexErrors[keyof GetIndexErrors];
export type GetIndexResponses = {
    /**
     * Successful Response
     */
    200: IndexStatus;
};
export type GetIndexResponse = GetIndexResponses[keyof GetIndexResponses];
export type RebuildIndexData = {
    body?: never;
    headers?: {
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path?: never;
    query?: never;
    url: '/v1/index/rebuild';
};
export type RebuildIndexErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Conflict
     */
    409: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type RebuildIndexError = RebuildIndexErrors[keyof RebuildIndexErrors];
export type RebuildIndexResponses = {
    /**
     * Successful Response
     */
    202: IndexStatus;
};
export type RebuildIndexResponse = RebuildIndexResponses[keyof RebuildIndexResponses];
export type GetStatusData = {
    body?: never;
    headers?: {
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path?: never;
    query?: never;
    url: '/v1/status';
};
export type GetStatusErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type GetStatusError = GetStatusErrors[keyof GetStatusErrors];
export type GetStatusResponses = {
    /**
     * Successful Response
     */
    200: Status;
};
export type GetStatusResponse = GetStatusResponses[keyof GetStatusResponses];
export type ExportMemoriesData = {
    body?: never;
    headers?: {
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path?: never;
    query?: {
        /**
         * Personal projects, their topics and conversations too.
         */
        everything?: boolean;
    };
    url: '/v1/export';
};
export type ExportMemoriesErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type ExportMemoriesError = ExportMemoriesErrors[keyof ExportMemoriesErrors];
export type ExportMemoriesResponses = {
    /**
     * Successful Response
     */
    200: Export;
};
export type ExportMemoriesResponse = ExportMemoriesResponses[keyof ExportMemoriesResponses];
export type GetExportContentsData = {
    body?: never;
    headers?: {
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path?: never;
    query?: never;
    url: '/v1/export/contents';
};
export type GetExportContentsErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type GetExportContentsError = GetExportContentsErrors[keyof GetExportContentsErrors];
export type GetExportContentsResponses = {
    /**
     * Successful Response
     */
    200: ExportContents;
};
export type GetExportContentsResponse = GetExportContentsResponses[keyof GetExportContentsResponses];
export type PreviewImportData = {
    /**
     * The file, as it is.
     */
    body: Blob | File;
    headers?: {
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path?: never;
    query?: {
        /**
         * The file's name. `.json` must be JSON, and `.csv` a table.
         */
        name?: string | null;
        /**
         * When the guess is wrong. `note` is one memory a file, `lines` one a line, and `markdown` one a paragraph or item, each with its heading.
         */
        format?: ImportFormat | null;
        /**
         * Whose memories to take from a file that has several users'. `*` is all.
         */
        user?: string | null;
    };
    url: '/v1/import/preview';
};
export type PreviewImportErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Request Timeout
     */
    408: Problem;
    /**
     * Request Entity Too Large
     */
    413: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type PreviewImportError = PreviewImportErrors[keyof PreviewImportErrors];
export type PreviewImportResponses = {
    /**
     * Successful Response
     */
    200: ImportPreview;
};
export type PreviewImportResponse = PreviewImportResponses[keyof PreviewImportResponses];
export type ImportMemoriesData = {
    /**
     * The file, as it is.
     */
    body: Blob | File;
    headers?: {
        /**
         * A retry with the same key, within a day, does nothing twice.
         */
        'Idempotency-Key'?: string | null;
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path?: never;
    query: {
        /**
         * The file's name. `.json` must be JSON, and `.csv` a table.
         */
        name?: string | null;
        /**
         * When the guess is wrong. `note` is one memory a file, `lines` one a line, and `markdown` one a paragraph or item, each with its heading.
         */
        format?: ImportFormat | null;
        /**
         * Whose memories to take from a file that has several users'. `*` is all.
         */
        user?: string | null;
        /**
         * From the preview.
         */
        fingerprint: string;
    };
    url: '/v1/import';
};
export type ImportMemoriesErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Request Timeout
     */
    408: Problem;
    /**
     * Conflict
     */
    409: Problem;
    /**
     * Request Entity Too Large
     */
    413: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type ImportMemoriesError = ImportMemoriesErrors[keyof ImportMemoriesErrors];
export type ImportMemoriesResponses = {
    /**
     * Successful Response
     */
    200: ImportResult;
};
export type ImportMemoriesResponse = ImportMemoriesResponses[keyof ImportMemoriesResponses];
export type StartImportData = {
    /**
     * The file, as it is.
     */
    body: Blob | File;
    headers?: {
        /**
         * A retry with the same key, within a day, does nothing twice.
         */
        'Idempotency-Key'?: string | null;
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path?: never;
    query: {
        /**
         * The file's name. `.json` must be JSON, and `.csv` a table.
         */
        name?: string | null;
        /**
         * When the guess is wrong. `note` is one memory a file, `lines` one a line, and `markdown` one a paragraph or item, each with its heading.
         */
        format?: ImportFormat | null;
        /**
         * Whose memories to take from a file that has several users'. `*` is all.
         */
        user?: string | null;
        /**
         * From the preview.
         */
        fingerprint: string;
    };
    url: '/v1/import/jobs';
};
export type StartImportErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Request Timeout
     */
    408: Problem;
    /**
     * Request Entity Too Large
     */
    413: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type StartImportError = StartImportErrors[keyof StartImportErrors];
export type StartImportResponses = {
    /**
     * Successful Response
     */
    202: ImportJob;
};
export type StartImportResponse = StartImportResponses[keyof StartImportResponses];
export type GetImportData = {
    body?: never;
    headers?: {
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path: {
        import_id: string;
    };
    query?: never;
    url: '/v1/import/jobs/{import_id}';
};
export type GetImportErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type GetImportError = GetImportErrors[keyof GetImportErrors];
export type GetImportResponses = {
    /**
     * Successful Response
     */
    200: ImportJob;
};
export type GetImportResponse = GetImportResponses[keyof GetImportResponses];
export type CancelImportData = {
    body?: never;
    headers?: {
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path: {
        import_id: string;
    };
    query?: never;
    url: '/v1/import/jobs/{import_id}/cancel';
};
export type CancelImportErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Conflict
     */
    409: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type CancelImportError = CancelImportErrors[keyof CancelImportErrors];
export type CancelImportResponses = {
    /**
     * Successful Response
     */
    200: ImportJob;
};
export type CancelImportResponse = CancelImportResponses[keyof CancelImportResponses];
export type GetSettingsData = {
    body?: never;
    headers?: {
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path?: never;
    query?: never;
    url: '/v1/settings';
};
export type GetSettingsErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type GetSettingsError = GetSettingsErrors[keyof GetSettingsErrors];
export type GetSettingsResponses = {
    /**
     * Successful Response
     */
    200: Settings;
};
export type GetSettingsResponse = GetSettingsResponses[keyof GetSettingsResponses];
export type UpdateSettingsData = {
    body: SettingsUpdate;
    headers?: {
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path?: never;
    query?: never;
    url: '/v1/settings';
};
export type UpdateSettingsErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Request Timeout
     */
    408: Problem;
    /**
     * Request Entity Too Large
     */
    413: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type UpdateSettingsError = UpdateSettingsErrors[keyof UpdateSettingsErrors];
export type UpdateSettingsResponses = {
    /**
     * Successful Response
     */
    200: Settings;
};
export type UpdateSettingsResponse = UpdateSettingsResponses[keyof UpdateSettingsResponses];
export type ListScopesData = {
    body?: never;
    headers?: {
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path?: never;
    query?: {
        limit?: number;
        cursor?: string | null;
    };
    url: '/v1/scopes';
};
export type ListScopesErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type ListScopesError = ListScopesErrors[keyof ListScopesErrors];
export type ListScopesResponses = {
    /**
     * Successful Response
     */
    200: ScopePage;
};
export type ListScopesResponse = ListScopesResponses[keyof ListScopesResponses];
export type CreateScopeData = {
    body: ScopeCreate;
    headers?: {
        /**
         * A retry with the same key, within a day, does nothing twice.
         */
        'Idempotency-Key'?: string | null;
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path?: never;
    query?: never;
    url: '/v1/scopes';
};
export type CreateScopeErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Request Timeout
     */
    408: Problem;
    /**
     * Request Entity Too Large
     */
    413: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type CreateScopeError = CreateScopeErrors[keyof CreateScopeErrors];
export type CreateScopeResponses = {
    /**
     * Successful Response
     */
    201: Scope;
};
export type CreateScopeResponse = CreateScopeResponses[keyof CreateScopeResponses];
export type DeleteScopeData = {
    body?: never;
    headers?: {
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path: {
        scope_id: string;
    };
    query?: {
        confirm?: boolean;
        /**
         * Active and forgotten, in it and beneath it. With another count it is 409.
         */
        expected_memories?: number | null;
    };
    url: '/v1/scopes/{scope_id}';
};
export type DeleteScopeErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Conflict
     */
    409: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type DeleteScopeError = DeleteScopeErrors[keyof DeleteScopeErrors];
export type DeleteScopeResponses = {
    /**
     * Successful Response
     */
    204: void;
};
export type DeleteScopeResponse = DeleteScopeResponses[keyof DeleteScopeResponses];
export type GetScopeData = {
    body?: never;
    headers?: {
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path: {
        scope_id: string;
    };
    query?: never;
    url: '/v1/scopes/{scope_id}';
};
export type GetScopeErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type GetScopeError = GetScopeErrors[keyof GetScopeErrors];
export type GetScopeResponses = {
    /**
     * Successful Response
     */
    200: Scope;
};
export type GetScopeResponse = GetScopeResponses[keyof GetScopeResponses];
export type RenameScopeData = {
    body: ScopeUpdate;
    headers?: {
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path: {
        scope_id: string;
    };
    query?: never;
    url: '/v1/scopes/{scope_id}';
};
export type RenameScopeErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Request Timeout
     */
    408: Problem;
    /**
     * Request Entity Too Large
     */
    413: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type RenameScopeError = RenameScopeErrors[keyof RenameScopeErrors];
export type RenameScopeResponses = {
    /**
     * Successful Response
     */
    200: Scope;
};
export type RenameScopeResponse = RenameScopeResponses[keyof RenameScopeResponses];
export type ListMembersData = {
    body?: never;
    headers?: {
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path: {
        scope_id: string;
    };
    query?: {
        limit?: number;
        cursor?: string | null;
        /**
         * Also an organization's admins, or its projects' members.
         */
        inherited?: boolean;
    };
    url: '/v1/scopes/{scope_id}/members';
};
export type ListMembersErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type ListMembersError = ListMembersErrors[keyof ListMembersErrors];
export type ListMembersResponses = {
    /**
     * Successful Response
     */
    200: MemberPage;
};
export type ListMembersResponse = ListMembersResponses[keyof ListMembersResponses];
export type RemoveMemberData = {
    body?: never;
    headers?: {
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path: {
        scope_id: string;
        user_id: string;
    };
    query?: never;
    url: '/v1/scopes/{scope_id}/members/{user_id}';
};
export type RemoveMemberErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Conflict
     */
    409: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type RemoveMemberError = RemoveMemberErrors[keyof RemoveMemberErrors];
export type RemoveMemberResponses = {
    /**
     * Successful Response
     */
    204: void;
};
export type RemoveMemberResponse = RemoveMemberResponses[keyof RemoveMemberResponses];
export type SetMemberData = {
    body: MemberUpdate;
    headers?: {
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path: {
        scope_id: string;
        user_id: string;
    };
    query?: never;
    url: '/v1/scopes/{scope_id}/members/{user_id}';
};
export type SetMemberErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Request Timeout
     */
    408: Problem;
    /**
     * Conflict
     */
    409: Problem;
    /**
     * Request Entity Too Large
     */
    413: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type SetMemberError = SetMemberErrors[keyof SetMemberErrors];
export type SetMemberResponses = {
    /**
     * Successful Response
     */
    200: Member;
};
export type SetMemberResponse = SetMemberResponses[keyof SetMemberResponses];
export type DeleteMeData = {
    body?: never;
    headers?: {
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path?: never;
    query?: never;
    url: '/v1/me';
};
export type DeleteMeErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type DeleteMeError = DeleteMeErrors[keyof DeleteMeErrors];
export type DeleteMeResponses = {
    /**
     * Successful Response
     */
    204: void;
};
export type DeleteMeResponse = DeleteMeResponses[keyof DeleteMeResponses];
export type GetMeData = {
    body?: never;
    headers?: {
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path?: never;
    query?: never;
    url: '/v1/me';
};
export type GetMeErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type GetMeError = GetMeErrors[keyof GetMeErrors];
export type GetMeResponses = {
    /**
     * Successful Response
     */
    200: Me;
};
export type GetMeResponse = GetMeResponses[keyof GetMeResponses];
export type ListUsersData = {
    body?: never;
    headers?: {
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path?: never;
    query?: {
        limit?: number;
        cursor?: string | null;
        /**
         * The exact name. Only admins may leave it out.
         */
        name?: string | null;
        /**
         * For admins.
         */
        external_id?: string | null;
    };
    url: '/v1/users';
};
export type ListUsersErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type ListUsersError = ListUsersErrors[keyof ListUsersErrors];
export type ListUsersResponses = {
    /**
     * Successful Response
     */
    200: UserPage;
};
export type ListUsersResponse = ListUsersResponses[keyof ListUsersResponses];
export type CreateUserData = {
    body: UserCreate;
    headers?: {
        /**
         * A retry with the same key, within a day, does nothing twice.
         */
        'Idempotency-Key'?: string | null;
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path?: never;
    query?: never;
    url: '/v1/users';
};
export type CreateUserErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Request Timeout
     */
    408: Problem;
    /**
     * Conflict
     */
    409: Problem;
    /**
     * Request Entity Too Large
     */
    413: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type CreateUserError = CreateUserErrors[keyof CreateUserErrors];
export type CreateUserResponses = {
    /**
     * Successful Response
     */
    201: User;
};
export type CreateUserResponse = CreateUserResponses[keyof CreateUserResponses];
export type DeleteUserData = {
    body?: never;
    headers?: {
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path: {
        user_id: string;
    };
    query?: {
        /**
         * Also erase organizations with no other member that others wrote in.
         */
        confirm?: boolean;
        /**
         * This user becomes admin of those organizations instead, and of any that would be left with members but no admin.
         */
        successor_id?: string | null;
    };
    url: '/v1/users/{user_id}';
};
export type DeleteUserErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Conflict
     */
    409: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type DeleteUserError = DeleteUserErrors[keyof DeleteUserErrors];
export type DeleteUserResponses = {
    /**
     * Successful Response
     */
    204: void;
};
export type DeleteUserResponse = DeleteUserResponses[keyof DeleteUserResponses];
export type ListTokensData = {
    body?: never;
    headers?: {
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path: {
        user_id: string;
    };
    query?: {
        limit?: number;
        cursor?: string | null;
    };
    url: '/v1/users/{user_id}/tokens';
};
export type ListTokensErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type ListTokensError = ListTokensErrors[keyof ListTokensErrors];
export type ListTokensResponses = {
    /**
     * Successful Response
     */
    200: TokenPage;
};
export type ListTokensResponse = ListTokensResponses[keyof ListTokensResponses];
export type CreateTokenData = {
    body: TokenCreate;
    headers?: {
        /**
         * A retry with the same key, within a day, does nothing twice.
         */
        'Idempotency-Key'?: string | null;
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path: {
        user_id: string;
    };
    query?: never;
    url: '/v1/users/{user_id}/tokens';
};
export type CreateTokenErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Request Timeout
     */
    408: Problem;
    /**
     * Request Entity Too Large
     */
    413: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type CreateTokenError = CreateTokenErrors[keyof CreateTokenErrors];
export type CreateTokenResponses = {
    /**
     * Successful Response
     */
    201: IssuedToken;
};
export type CreateTokenResponse = CreateTokenResponses[keyof CreateTokenResponses];
export type RevokeTokenData = {
    body?: never;
    headers?: {
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path: {
        user_id: string;
        token_id: string;
    };
    query?: never;
    url: '/v1/users/{user_id}/tokens/{token_id}';
};
export type RevokeTokenErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type RevokeTokenError = RevokeTokenErrors[keyof RevokeTokenErrors];
export type RevokeTokenResponses = {
    /**
     * Successful Response
     */
    204: void;
};
export type RevokeTokenResponse = RevokeTokenResponses[keyof RevokeTokenResponses];
export type CreateServiceTokenData = {
    body: ServiceTokenCreate;
    headers?: {
        /**
         * A retry with the same key, within a day, does nothing twice.
         */
        'Idempotency-Key'?: string | null;
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path?: never;
    query?: never;
    url: '/v1/service-tokens';
};
export type CreateServiceTokenErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Request Timeout
     */
    408: Problem;
    /**
     * Request Entity Too Large
     */
    413: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type CreateServiceTokenError = CreateServiceTokenErrors[keyof CreateServiceTokenErrors];
export type CreateServiceTokenResponses = {
    /**
     * Successful Response
     */
    201: IssuedToken;
};
export type CreateServiceTokenResponse = CreateServiceTokenResponses[keyof CreateServiceTokenResponses];
export type CreateSignInCodeData = {
    body?: never;
    headers?: {
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path?: never;
    query?: never;
    url: '/v1/sign-in/codes';
};
export type CreateSignInCodeErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type CreateSignInCodeError = CreateSignInCodeErrors[keyof CreateSignInCodeErrors];
export type CreateSignInCodeResponses = {
    /**
     * Successful Response
     */
    201: SignInCode;
};
export type CreateSignInCodeResponse = CreateSignInCodeResponses[keyof CreateSignInCodeResponses];
export type RedeemSignInCodeData = {
    body: SignInCode;
    path?: never;
    query?: never;
    url: '/v1/sign-in';
};
export type RedeemSignInCodeErrors = {
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Request Timeout
     */
    408: Problem;
    /**
     * Request Entity Too Large
     */
    413: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type RedeemSignInCodeError = RedeemSignInCodeErrors[keyof RedeemSignInCodeErrors];
export type RedeemSignInCodeResponses = {
    /**
     * Successful Response
     */
    201: IssuedToken;
};
export type RedeemSignInCodeResponse = RedeemSignInCodeResponses[keyof RedeemSignInCodeResponses];
export type ListEventsData = {
    body?: never;
    headers?: {
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path?: never;
    query?: {
        /**
         * The last `id` that you have seen.
         */
        after?: number;
        limit?: number;
        /**
         * How long to wait for an event.
         */
        wait_seconds?: number;
        scope_id?: string | null;
    };
    url: '/v1/events';
};
export type ListEventsErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type ListEventsError = ListEventsErrors[keyof ListEventsErrors];
export type ListEventsResponses = {
    /**
     * Successful Response
     */
    200: EventPage;
};
export type ListEventsResponse = ListEventsResponses[keyof ListEventsResponses];
export type CheckHealthData = {
    body?: never;
    path?: never;
    query?: never;
    url: '/healthz';
};
export type CheckHealthResponses = {
    /**
     * Successful Response
     */
    200: Health;
};
export type CheckHealthResponse = CheckHealthResponses[keyof CheckHealthResponses];
export type CheckReadinessData = {
    body?: never;
    path?: never;
    query?: never;
    url: '/readyz';
};
export type CheckReadinessErrors = {
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type CheckReadinessError = CheckReadinessErrors[keyof CheckReadinessErrors];
export type CheckReadinessResponses = {
    /**
     * Successful Response
     */
    200: Health;
};
export type CheckReadinessResponse = CheckReadinessResponses[keyof CheckReadinessResponses];
export type GetMetricsData = {
    body?: never;
    headers?: {
        /**
         * For service tokens: the id, external id or name of the user to act for. With `end_users`, your own id for them, in UTF-8.
         */
        'Banz-Act-As'?: string;
    };
    path?: never;
    query?: never;
    url: '/metrics';
};
export type GetMetricsErrors = {
    /**
     * Bad Request
     */
    400: Problem;
    /**
     * Unauthorized
     */
    401: Problem;
    /**
     * Forbidden
     */
    403: Problem;
    /**
     * Not Found
     */
    404: Problem;
    /**
     * Unprocessable Entity
     */
    422: Problem;
    /**
     * Too Many Requests
     */
    429: Problem;
    /**
     * Service Unavailable
     */
    503: Problem;
};
export type GetMetricsError = GetMetricsErrors[keyof GetMetricsErrors];
export type GetMetricsResponses = {
    /**
     * Successful Response
     */
    200: string;
};
export type GetMetricsResponse = GetMetricsResponses[keyof GetMetricsResponses];
