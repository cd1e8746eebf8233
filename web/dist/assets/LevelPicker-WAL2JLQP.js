import{o}from"./chunk-4SYWDSGG.js";import"./chunk-36V7L2DU.js";import"./chunk-ZKRJNCQP.js";import"./chunk-4E5BWO5U.js";import"./chunk-P4Y7HZGZ.js";export{o as LevelPicker};
