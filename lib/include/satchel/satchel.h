/* Satchel's C interface. docs/c.md has examples in C, C# and LuaJIT.
 *
 * Text is UTF-8, and ends with a zero byte. The library only borrows the text that it is given.
 *
 * A function that returns `char*` returns a JSON object. The caller owns that text, and frees it with
 * satchel_free_text. The result is NULL only if memory has run out. A call that fails, as it does for a null
 * or bad argument, returns {"ok":false,"error":CODE,"message":TEXT} and changes nothing. No exception
 * escapes.
 *
 * Use a world from one thread at a time. Different worlds can run in parallel, clones included.
 */
#ifndef SATCHEL_SATCHEL_H
#define SATCHEL_SATCHEL_H

#ifdef __cplusplus
extern "C" {
#endif

typedef struct satchel_world satchel_world;

/* The version, such as "1.2.0". The library owns this text. */
const char* satchel_version(void);

/* These three make a world, which the caller frees with satchel_free. On failure they set `*world` to NULL.
 * They return {"ok":true,"warnings":[TEXT]}. A scene's script does not run. */

/* Loads a scene or a snapshot from a file. `save` is the path of a save to apply, or NULL. */
char* satchel_load(const char* scene, const char* save, satchel_world** world);
/* Loads a scene from YAML or JSON text. Its includes are relative to the working folder. */
char* satchel_parse(const char* scene, satchel_world** world);
/* Copies the state and the checkpoints, but not the steps that can be undone. */
char* satchel_clone(const satchel_world* original, satchel_world** world);

/* These two take a step as text or in JSON form, and return its result. satchel_run takes the step as the
 * scene's author. satchel_play takes it as a player, who cannot create items or see what is hidden. */
char* satchel_run(satchel_world* world, const char* step);
char* satchel_play(satchel_world* world, const char* step);

/* These three change nothing, and return {"ok":true,"value":ANSWER}. */

/* `view` is "dump", "snapshot", "tree", "details", "actions" or "hash". */
char* satchel_observe(satchel_world* world, const char* view);
/* Finds a shortest plan for a condition, or for the scene's goal if `goal` is NULL. A limit of 0 is the
 * default. */
char* satchel_solve(satchel_world* world, const char* goal, int max_states, double seconds);
/* Finds the faults of the game's content. A limit of 0 is the default. */
char* satchel_audit(satchel_world* world, double seconds);

/* Both accept NULL. */
void satchel_free(satchel_world* world);
void satchel_free_text(char* text);

#ifdef __cplusplus
}
#endif

#endif
