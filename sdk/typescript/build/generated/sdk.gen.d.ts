import type { Client, Options as Options2, TDataShape } from './client/index.js';
import type { ApplyBatchData, ApplyBatchErrors, ApplyBatchResponses, ApproveReviewData, ApproveReviewErrors, ApproveReviewResponses, CancelImportData, CancelImportErrors, CancelImportResponses, CancelJobData, CancelJobErrors, CancelJobResponses, CheckHealthData, CheckHealthResponses, CheckReadinessData, CheckReadinessErrors, CheckReadinessResponses, CorrectMemoryData, CorrectMemoryErrors, CorrectMemoryResponses, CreateMemoryData, CreateMemoryErrors, CreateMemoryResponses, CreateScopeData, CreateScopeErrors, CreateScopeResponses, CreateServiceTokenData, CreateServiceTokenErrors, CreateServiceTokenResponses, CreateSignInCodeData, CreateSignInCodeErrors, CreateSignInCodeResponses, CreateTokenData, CreateTokenErrors, CreateTokenResponses, CreateUserData, CreateUserErrors, CreateUserResponses, DeleteMeData, DeleteMeErrors, DeleteMeResponses, DeleteScopeData, DeleteScopeErrors, DeleteScopeResponses, DeleteUserData, DeleteUserErrors, DeleteUserResponses, EditReviewData, EditReviewErrors, EditReviewResponses, EraseMemoryData, EraseMemoryErrors, EraseMemoryResponses, EraseSessionData, EraseSessionErrors, EraseSessionResponses, ExplainRecallData, ExplainRecallErrors, ExplainRecallResponses, ExportMemoriesData, ExportMemoriesErrors, ExportMemoriesResponses, ForgetMemoryData, ForgetMemoryErrors, ForgetMemoryResponses, GetExportContentsData, GetExportContentsErrors, GetExportContentsResponses, GetImportData, GetImportErrors, GetImportResponses, GetIndexData, GetIndexErrors, GetIndexResponses, GetJobData, GetJobErrors, GetJobResponses, GetMeData, GetMeErrors, GetMemoryData, GetMemoryErrors, GetMemoryResponses, GetMeResponses, GetMetricsData, GetMetricsErrors, GetMetricsResponses, GetProfileData, GetProfileErrors, GetProfileResponses, GetReviewData, GetReviewErrors, GetReviewResponses, GetScopeData, GetScopeErrors, GetScopeResponses, GetSettingsData, GetSettingsErrors, GetSettingsResponses, GetStatusData, GetStatusErrors, GetStatusResponses, ImportMemoriesData, ImportMemoriesErrors, ImportMemoriesResponses, LearnSessionData, LearnSessionErrors, LearnSessionResponses, ListEventsData, ListEventsErrors, ListEventsResponses, ListJobsData, ListJobsErrors, ListJobsResponses, ListMembersData, ListMembersErrors, ListMembersResponses, ListMemoriesData, ListMemoriesErrors, ListMemoriesResponses, ListReviewsData, ListReviewsErrors, ListReviewsResponses, ListScopesData, ListScopesErrors, ListScopesResponses, ListSessionsData, ListSessionsErrors, ListSessionsResponses, ListSourcesData, ListSourcesErrors, ListSourcesResponses, ListTokensData, ListTokensErrors, ListTokensResponses, ListTurnsData, ListTurnsErrors, ListTurnsResponses, ListUsersData, ListUsersErrors, ListUsersResponses, ListVersionsData, ListVersionsErrors, ListVersionsResponses, PreviewImportData, PreviewImportErrors, PreviewImportResponses, PromoteMemoryData, PromoteMemoryErrors, PromoteMemoryResponses, ProposeCorrectionData, ProposeCorrectionErrors, ProposeCorrectionResponses, RebuildIndexData, RebuildIndexErrors, RebuildIndexResponses, RecallMemoriesData, RecallMemoriesErrors, RecallMemoriesResponses, RedeemSignInCodeData, RedeemSignInCodeErrors, RedeemSignInCodeResponses, RejectReviewData, RejectReviewErrors, RejectReviewResponses, RememberFactData, RememberFactErrors, RememberFactResponses, RemoveMemberData, RemoveMemberErrors, RemoveMemberResponses, RenameScopeData, RenameScopeErrors, RenameScopeResponses, RestoreMemoryData, RestoreMemoryErrors, RestoreMemoryResponses, ResumeJobData, ResumeJobErrors, ResumeJobResponses, RevertMemoryData, RevertMemoryErrors, RevertMemoryResponses, RevokeTokenData, RevokeTokenErrors, RevokeTokenResponses, SearchExcerptsData, SearchExcerptsErrors, SearchExcerptsResponses, SearchMemoriesData, SearchMemoriesErrors, SearchMemoriesResponses, SetMemberData, SetMemberErrors, SetMemberResponses, SettleReviewsData, SettleReviewsErrors, SettleReviewsResponses, StartImportData, StartImportErrors, StartImportResponses, SubmitTurnData, SubmitTurnErrors, SubmitTurnResponses, UndoReviewData, UndoReviewErrors, UndoReviewResponses, UpdateSettingsData, UpdateSettingsErrors, UpdateSettingsResponses } from './types.gen.js';
export type Options<TData extends TDataShape = TDataShape, ThrowOnError extends boolean = boolean, TResponse = unknown> = Options2<TData, ThrowOnError, TResponse> & {
    /**
     * You can provide a client instance returned by `createClient()` instead of
     * individual options. This might be also useful if you want to implement a
     * custom client.
     */
    client?: Client;
    /**
     * You can pass arbitrary values through the `meta` object. This can be
     * used to access values that aren't defined as part of the SDK function.
     */
    meta?: Record<string, unknown>;
};
/**
 * Recall memories
 *
 * The block of memories for a task's message, within a budget and a deadline.
 */
export declare const recallMemories: <ThrowOnError extends boolean = false>(options: Options<RecallMemoriesData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<RecallMemoriesResponses, RecallMemoriesErrors, ThrowOnError, "fields">;
/**
 * Search memories
 *
 * Active memories, best first.
 */
export declare const searchMemories: <ThrowOnError extends boolean = false>(options?: Options<SearchMemoriesData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<SearchMemoriesResponses, SearchMemoriesErrors, ThrowOnError, "fields">;
/**
 * Get profile
 *
 * Pinned memories, then what matters most about you: the same bytes until a memory changes.
 */
export declare const getProfile: <ThrowOnError extends boolean = false>(options?: Options<GetProfileData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<GetProfileResponses, GetProfileErrors, ThrowOnError, "fields">;
/**
 * Search excerpts
 *
 * Passages of your own conversations, best first.
 */
export declare const searchExcerpts: <ThrowOnError extends boolean = false>(options?: Options<SearchExcerptsData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<SearchExcerptsResponses, SearchExcerptsErrors, ThrowOnError, "fields">;
/**
 * List memories
 */
export declare const listMemories: <ThrowOnError extends boolean = false>(options?: Options<ListMemoriesData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<ListMemoriesResponses, ListMemoriesErrors, ThrowOnError, "fields">;
/**
 * Create memory
 *
 * Store a text word for word. Saving a forgotten memory's text restores that memory.
 */
export declare const createMemory: <ThrowOnError extends boolean = false>(options: Options<CreateMemoryData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<CreateMemoryResponses, CreateMemoryErrors, ThrowOnError, "fields">;
/**
 * Apply batch
 *
 * Wholly or not at all. An error's `ids` are the memories at fault.
 */
export declare const applyBatch: <ThrowOnError extends boolean = false>(options: Options<ApplyBatchData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<ApplyBatchResponses, ApplyBatchErrors, ThrowOnError, "fields">;
/**
 * Erase memory
 *
 * Remove it for good, with its history, its reviews and the text of its source turns.
 */
export declare const eraseMemory: <ThrowOnError extends boolean = false>(options: Options<EraseMemoryData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<EraseMemoryResponses, EraseMemoryErrors, ThrowOnError, "fields">;
/**
 * Get memory
 */
export declare const getMemory: <ThrowOnError extends boolean = false>(options: Options<GetMemoryData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<GetMemoryResponses, GetMemoryErrors, ThrowOnError, "fields">;
/**
 * Correct memory
 */
export declare const correctMemory: <ThrowOnError extends boolean = false>(options: Options<CorrectMemoryData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<CorrectMemoryResponses, CorrectMemoryErrors, ThrowOnError, "fields">;
/**
 * Forget memory
 *
 * Stop recalling it, and keep this scope from learning it again.
 */
export declare const forgetMemory: <ThrowOnError extends boolean = false>(options: Options<ForgetMemoryData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<ForgetMemoryResponses, ForgetMemoryErrors, ThrowOnError, "fields">;
/**
 * Restore memory
 */
export declare const restoreMemory: <ThrowOnError extends boolean = false>(options: Options<RestoreMemoryData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<RestoreMemoryResponses, RestoreMemoryErrors, ThrowOnError, "fields">;
/**
 * Promote memory
 *
 * Move it one level up. Without write access there, this files a review and answers 202.
 */
export declare const promoteMemory: <ThrowOnError extends boolean = false>(options: Options<PromoteMemoryData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<PromoteMemoryResponses, PromoteMemoryErrors, ThrowOnError, "fields">;
/**
 * List versions
 *
 * Newest first, leaving out those written in scopes that the caller may not read.
 */
export declare const listVersions: <ThrowOnError extends boolean = false>(options: Options<ListVersionsData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<ListVersionsResponses, ListVersionsErrors, ThrowOnError, "fields">;
/**
 * Revert memory
 *
 * Add a version with this one's title, text and tags.
 */
export declare const revertMemory: <ThrowOnError extends boolean = false>(options: Options<RevertMemoryData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<RevertMemoryResponses, RevertMemoryErrors, ThrowOnError, "fields">;
/**
 * List sources
 *
 * The turns that it was learned from.
 */
export declare const listSources: <ThrowOnError extends boolean = false>(options: Options<ListSourcesData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<ListSourcesResponses, ListSourcesErrors, ThrowOnError, "fields">;
/**
 * Submit turn
 *
 * Hand over a finished turn. Sending the same `session_id` and `turn_id` again does nothing.
 */
export declare const submitTurn: <ThrowOnError extends boolean = false>(options: Options<SubmitTurnData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<SubmitTurnResponses, SubmitTurnErrors, ThrowOnError, "fields">;
/**
 * Remember fact
 *
 * An agent's proposal. Unlike a person's save, it passes the gate.
 */
export declare const rememberFact: <ThrowOnError extends boolean = false>(options: Options<RememberFactData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<RememberFactResponses, RememberFactErrors, ThrowOnError, "fields">;
/**
 * List sessions
 */
export declare const listSessions: <ThrowOnError extends boolean = false>(options?: Options<ListSessionsData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<ListSessionsResponses, ListSessionsErrors, ThrowOnError, "fields">;
/**
 * Learn session
 *
 * Learn from a whole conversation again.
 */
export declare const learnSession: <ThrowOnError extends boolean = false>(options: Options<LearnSessionData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<LearnSessionResponses, LearnSessionErrors, ThrowOnError, "fields">;
/**
 * List turns
 *
 * A conversation in the order said, with what became of each turn.
 */
export declare const listTurns: <ThrowOnError extends boolean = false>(options: Options<ListTurnsData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<ListTurnsResponses, ListTurnsErrors, ThrowOnError, "fields">;
/**
 * Erase session
 *
 * Erase a conversation for good, with its jobs and excerpts.
 */
export declare const eraseSession: <ThrowOnError extends boolean = false>(options: Options<EraseSessionData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<EraseSessionResponses, EraseSessionErrors, ThrowOnError, "fields">;
/**
 * List jobs
 */
export declare const listJobs: <ThrowOnError extends boolean = false>(options?: Options<ListJobsData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<ListJobsResponses, ListJobsErrors, ThrowOnError, "fields">;
/**
 * Get job
 */
export declare const getJob: <ThrowOnError extends boolean = false>(options: Options<GetJobData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<GetJobResponses, GetJobErrors, ThrowOnError, "fields">;
/**
 * Resume job
 *
 * Run a failed, cancelled or waiting job now.
 */
export declare const resumeJob: <ThrowOnError extends boolean = false>(options: Options<ResumeJobData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<ResumeJobResponses, ResumeJobErrors, ThrowOnError, "fields">;
/**
 * Cancel job
 *
 * A cancelled job writes nothing, even if it is running.
 */
export declare const cancelJob: <ThrowOnError extends boolean = false>(options: Options<CancelJobData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<CancelJobResponses, CancelJobErrors, ThrowOnError, "fields">;
/**
 * Propose correction
 *
 * An agent's view that a memory is wrong. Nothing changes until a person approves.
 */
export declare const proposeCorrection: <ThrowOnError extends boolean = false>(options: Options<ProposeCorrectionData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<ProposeCorrectionResponses, ProposeCorrectionErrors, ThrowOnError, "fields">;
/**
 * List reviews
 */
export declare const listReviews: <ThrowOnError extends boolean = false>(options?: Options<ListReviewsData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<ListReviewsResponses, ListReviewsErrors, ThrowOnError, "fields">;
/**
 * Settle reviews
 *
 * Approve, reject or undo many: all of them or none. A refusal names the `ids` at fault.
 */
export declare const settleReviews: <ThrowOnError extends boolean = false>(options: Options<SettleReviewsData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<SettleReviewsResponses, SettleReviewsErrors, ThrowOnError, "fields">;
/**
 * Get review
 */
export declare const getReview: <ThrowOnError extends boolean = false>(options: Options<GetReviewData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<GetReviewResponses, GetReviewErrors, ThrowOnError, "fields">;
/**
 * Edit review
 *
 * To edit and save in one step, approve with `text`.
 */
export declare const editReview: <ThrowOnError extends boolean = false>(options: Options<EditReviewData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<EditReviewResponses, EditReviewErrors, ThrowOnError, "fields">;
/**
 * Approve review
 */
export declare const approveReview: <ThrowOnError extends boolean = false>(options: Options<ApproveReviewData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<ApproveReviewResponses, ApproveReviewErrors, ThrowOnError, "fields">;
/**
 * Reject review
 *
 * The same proposal is then blocked for 30 days.
 */
export declare const rejectReview: <ThrowOnError extends boolean = false>(options: Options<RejectReviewData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<RejectReviewResponses, RejectReviewErrors, ThrowOnError, "fields">;
/**
 * Undo review
 *
 * Make a settled review pending again, and take back what its approval wrote.
 */
export declare const undoReview: <ThrowOnError extends boolean = false>(options: Options<UndoReviewData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<UndoReviewResponses, UndoReviewErrors, ThrowOnError, "fields">;
/**
 * Explain recall
 *
 * Recall from the personal scope, saying why each memory was taken or left.
 */
export declare const explainRecall: <ThrowOnError extends boolean = false>(options: Options<ExplainRecallData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<ExplainRecallResponses, ExplainRecallErrors, ThrowOnError, "fields">;
/**
 * Get index
 */
export declare const getIndex: <ThrowOnError extends boolean = false>(options?: Options<GetIndexData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<GetIndexResponses, GetIndexErrors, ThrowOnError, "fields">;
/**
 * Rebuild index
 *
 * Fill a new collection while recall goes on, then switch to it.
 */
export declare const rebuildIndex: <ThrowOnError extends boolean = false>(options?: Options<RebuildIndexData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<RebuildIndexResponses, RebuildIndexErrors, ThrowOnError, "fields">;
/**
 * Get status
 */
export declare const getStatus: <ThrowOnError extends boolean = false>(options?: Options<GetStatusData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<GetStatusResponses, GetStatusErrors, ThrowOnError, "fields">;
/**
 * Export memories
 *
 * The personal scope, active and forgotten, with history.
 */
export declare const exportMemories: <ThrowOnError extends boolean = false>(options?: Options<ExportMemoriesData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<ExportMemoriesResponses, ExportMemoriesErrors, ThrowOnError, "fields">;
/**
 * Get export contents
 *
 * What there is to export, and so whether `everything` adds anything.
 */
export declare const getExportContents: <ThrowOnError extends boolean = false>(options?: Options<GetExportContentsData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<GetExportContentsResponses, GetExportContentsErrors, ThrowOnError, "fields">;
/**
 * Preview import
 *
 * What importing this file would do. It writes nothing.
 */
export declare const previewImport: <ThrowOnError extends boolean = false>(options: Options<PreviewImportData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<PreviewImportResponses, PreviewImportErrors, ThrowOnError, "fields">;
/**
 * Import memories
 *
 * Into your own scopes, all or nothing.
 */
export declare const importMemories: <ThrowOnError extends boolean = false>(options: Options<ImportMemoriesData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<ImportMemoriesResponses, ImportMemoriesErrors, ThrowOnError, "fields">;
/**
 * Start import
 *
 * The same import in the background, for a file that takes longer than a request should.
 */
export declare const startImport: <ThrowOnError extends boolean = false>(options: Options<StartImportData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<StartImportResponses, StartImportErrors, ThrowOnError, "fields">;
/**
 * Get import
 *
 * How far an import has come, and at last its result.
 */
export declare const getImport: <ThrowOnError extends boolean = false>(options: Options<GetImportData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<GetImportResponses, GetImportErrors, ThrowOnError, "fields">;
/**
 * Cancel import
 *
 * Nothing of the file is kept.
 */
export declare const cancelImport: <ThrowOnError extends boolean = false>(options: Options<CancelImportData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<CancelImportResponses, CancelImportErrors, ThrowOnError, "fields">;
/**
 * Get settings
 */
export declare const getSettings: <ThrowOnError extends boolean = false>(options?: Options<GetSettingsData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<GetSettingsResponses, GetSettingsErrors, ThrowOnError, "fields">;
/**
 * Update settings
 */
export declare const updateSettings: <ThrowOnError extends boolean = false>(options: Options<UpdateSettingsData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<UpdateSettingsResponses, UpdateSettingsErrors, ThrowOnError, "fields">;
/**
 * List scopes
 *
 * Every scope that the caller may read, parents before their children.
 */
export declare const listScopes: <ThrowOnError extends boolean = false>(options?: Options<ListScopesData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<ListScopesResponses, ListScopesErrors, ThrowOnError, "fields">;
/**
 * Create scope
 */
export declare const createScope: <ThrowOnError extends boolean = false>(options: Options<CreateScopeData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<CreateScopeResponses, CreateScopeErrors, ThrowOnError, "fields">;
/**
 * Delete scope
 *
 * With all beneath it. If they hold memories, `confirm` is needed.
 */
export declare const deleteScope: <ThrowOnError extends boolean = false>(options: Options<DeleteScopeData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<DeleteScopeResponses, DeleteScopeErrors, ThrowOnError, "fields">;
/**
 * Get scope
 */
export declare const getScope: <ThrowOnError extends boolean = false>(options: Options<GetScopeData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<GetScopeResponses, GetScopeErrors, ThrowOnError, "fields">;
/**
 * Rename scope
 */
export declare const renameScope: <ThrowOnError extends boolean = false>(options: Options<RenameScopeData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<RenameScopeResponses, RenameScopeErrors, ThrowOnError, "fields">;
/**
 * List members
 */
export declare const listMembers: <ThrowOnError extends boolean = false>(options: Options<ListMembersData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<ListMembersResponses, ListMembersErrors, ThrowOnError, "fields">;
/**
 * Remove member
 *
 * Anyone may leave. Leaving an organization ends every role beneath it.
 */
export declare const removeMember: <ThrowOnError extends boolean = false>(options: Options<RemoveMemberData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<RemoveMemberResponses, RemoveMemberErrors, ThrowOnError, "fields">;
/**
 * Set member
 */
export declare const setMember: <ThrowOnError extends boolean = false>(options: Options<SetMemberData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<SetMemberResponses, SetMemberErrors, ThrowOnError, "fields">;
/**
 * Delete me
 *
 * Erase the end user named in `Banz-Act-As`, with their memories and conversations.
 */
export declare const deleteMe: <ThrowOnError extends boolean = false>(options?: Options<DeleteMeData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<DeleteMeResponses, DeleteMeErrors, ThrowOnError, "fields">;
/**
 * Get me
 */
export declare const getMe: <ThrowOnError extends boolean = false>(options?: Options<GetMeData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<GetMeResponses, GetMeErrors, ThrowOnError, "fields">;
/**
 * List users
 *
 * Anyone may look up an exact name; an admin may list everyone.
 */
export declare const listUsers: <ThrowOnError extends boolean = false>(options?: Options<ListUsersData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<ListUsersResponses, ListUsersErrors, ThrowOnError, "fields">;
/**
 * Create user
 */
export declare const createUser: <ThrowOnError extends boolean = false>(options: Options<CreateUserData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<CreateUserResponses, CreateUserErrors, ThrowOnError, "fields">;
/**
 * Delete user
 *
 * Erase a user with their personal memories, turns and tokens.
 *
 * Organizations with no other member go too. If others wrote in one, or one would be left
 * without an admin, the answer is 409 and names it.
 */
export declare const deleteUser: <ThrowOnError extends boolean = false>(options: Options<DeleteUserData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<DeleteUserResponses, DeleteUserErrors, ThrowOnError, "fields">;
/**
 * List tokens
 */
export declare const listTokens: <ThrowOnError extends boolean = false>(options: Options<ListTokensData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<ListTokensResponses, ListTokensErrors, ThrowOnError, "fields">;
/**
 * Create token
 */
export declare const createToken: <ThrowOnError extends boolean = false>(options: Options<CreateTokenData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<CreateTokenResponses, CreateTokenErrors, ThrowOnError, "fields">;
/**
 * Revoke token
 */
export declare const revokeToken: <ThrowOnError extends boolean = false>(options: Options<RevokeTokenData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<RevokeTokenResponses, RevokeTokenErrors, ThrowOnError, "fields">;
/**
 * Create service token
 *
 * A token that acts for the user named in `Banz-Act-As`. It is listed with the admin's.
 */
export declare const createServiceToken: <ThrowOnError extends boolean = false>(options: Options<CreateServiceTokenData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<CreateServiceTokenResponses, CreateServiceTokenErrors, ThrowOnError, "fields">;
/**
 * Create sign in code
 *
 * For a link to the memory page, `/#code=…`, that works once within an hour.
 */
export declare const createSignInCode: <ThrowOnError extends boolean = false>(options?: Options<CreateSignInCodeData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<CreateSignInCodeResponses, CreateSignInCodeErrors, ThrowOnError, "fields">;
/**
 * Redeem sign in code
 *
 * Trade a one-time code for a token that lasts 30 days.
 */
export declare const redeemSignInCode: <ThrowOnError extends boolean = false>(options: Options<RedeemSignInCodeData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<RedeemSignInCodeResponses, RedeemSignInCodeErrors, ThrowOnError, "fields">;
/**
 * List events
 *
 * Changes in readable scopes, in order and with none skipped.
 */
export declare const listEvents: <ThrowOnError extends boolean = false>(options?: Options<ListEventsData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<ListEventsResponses, ListEventsErrors, ThrowOnError, "fields">;
/**
 * Check health
 *
 * The process is alive.
 */
export declare const checkHealth: <ThrowOnError extends boolean = false>(options?: Options<CheckHealthData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<CheckHealthResponses, unknown, ThrowOnError, "fields">;
/**
 * Check readiness
 *
 * The database answers. Without a model or the vector index, recall is still literal.
 */
export declare const checkReadiness: <ThrowOnError extends boolean = false>(options?: Options<CheckReadinessData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<CheckReadinessResponses, CheckReadinessErrors, ThrowOnError, "fields">;
/**
 * Get metrics
 *
 * For Prometheus, with an admin's token or a service token that was given this operation.
 */
export declare const getMetrics: <ThrowOnError extends boolean = false>(options?: Options<GetMetricsData, ThrowOnError>) => import("./client/types.gen.js").RequestResult<GetMetricsResponses, GetMetricsErrors, ThrowOnError, "fields">;
